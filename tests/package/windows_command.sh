#!/bin/bash
# Gives the same commands to sinew.exe under Wine and to this machine's sinew, each in a folder of
# its own. They must print, write and return the same. zip.sh runs this in an empty folder.
#     windows_command.sh UNPACKED_ZIP NATIVE_SINEW
set -euo pipefail
exe=$1/bin/sinew.exe native=$2 examples=$1/share/doc/sinew/examples
tests=$(realpath "$(dirname "$0")/..")
export LC_ALL=C.UTF-8 # Wine reads files' names by it
server=
trap '[ -z "$server" ] || kill "$server"' EXIT

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

on_windows() {
    (cd windows && wine "$exe" "$@")
}

# both STATUS ARGUMENTS... [-- WINDOWS_ARGUMENTS...]
both() {
    local expected=$1 words=() status=0
    shift
    while [ $# -gt 0 ] && [ "$1" != -- ]; do words+=("$1") && shift; done
    if [ $# -gt 0 ]; then shift; else set -- "${words[@]}"; fi
    (cd linux && "$native" "${words[@]}") >linux.out 2>linux.err || status=$?
    [ $status = "$expected" ] || fail "sinew ${words[*]} returned $status: $(cat linux.err)"
    status=0
    on_windows "$@" >windows.out 2>windows.err || status=$?
    [ $status = "$expected" ] || fail "sinew.exe $* returned $status: $(cat windows.err)"
    { diff linux.out windows.out && diff linux.err windows.err && diff -rq linux windows; } | cut -c 1-300 | head -n 20 ||
        fail "sinew.exe $* differs"
}

# refuses WORDS ARGUMENTS...
refuses() {
    local status=0
    on_windows "${@:2}" >windows.out 2>windows.err || status=$?
    [ $status = 1 ] || fail "sinew.exe ${*:2} returned $status"
    grep -qF "$1" windows.err || fail "sinew.exe ${*:2} said: $(cat windows.err)"
    diff -rq linux windows || fail "sinew.exe ${*:2} failed, and yet changed a file"
}

# put PATH <CONTENTS
put() {
    mkdir -p "$(dirname "linux/$1")" "$(dirname "windows/$1")"
    tee "linux/$1" >"windows/$1"
}

as_drive_path() {
    local path=Z:$PWD/windows/$1
    echo "${path//\//\\}"
}

bakes() {
    both 0 bake walker/walker.yaml -o walker.snp --header walker.h --depfile walker.d
    both 0 export walker/walker.yaml -o walker.glb
    both 0 export wrestler/wrestler.yaml -o wrestler.riv
    local file
    for file in walker.glb painted.gltf {arm,old,shapes,skin,takes}.fbx mocap/take.bvh wrestler.riv \
        {mocap/mocap,roamer/roamer,retarget/ogre,city/fox,dungeon/dungeon,modifiers/ragdoll}.yaml; do
        both 0 bake "$file" -o "$file.snp" --json
    done
    both 0 bake walker/walker.yaml --no-poses -o timing.snp
    both 0 bake walker/walker.yaml --clips '[a-z]*' -o poses.snp
    both 0 link timing.snp poses.snp -o linked.snp
    iconv -t UTF-16 "linux/walker/walker.yaml" | put notepad.yaml
    both 0 bake notepad.yaml -o notepad.snp
}

plays_and_reports() {
    local played=(walker.snp --script walker/walker.script)
    both 0 play "${played[@]}" --joints head --json --save walker.state
    both 0 play walker.snp --restore walker.state --steps 30
    both 0 play wrestler.riv --steps 30 --json
    both 0 diff walker.snp walker/walker.script walker/walker.script
    both 0 info walker.snp
    both 0 info skin.fbx --json
    both 0 pose walker.glb --clip walk --time 0.3 --json
    both 0 match roamer/roamer.yaml.snp --steps 300
    both 0 init walker.glb -o walker/starter.yaml
    both 0 retarget retarget/mocap walker.glb -o retargeted.glb
    both 0 graph walker/walker.yaml -o walker.dot
    both 0 graph walker/walker.yaml -o walker.md
    both 2 bake --no-such-option
    on_windows bench walker.snp --actors 20 --steps 3 --threads 2 --json | python3 -m json.tool >/dev/null
    { on_windows play walker.snp --steps 100000 --json 2>windows.err || true; } | head -c 1 >/dev/null
    [ ! -s windows.err ] || fail "a closed pipe drew a message: $(cat windows.err)"
    refuses "install graphviz" graph walker/walker.yaml -o walker.svg
}

checks() {
    both 0 check walker wrestler.riv --json --sarif found.sarif --design walker
    both 1 check faulty-guard.yaml --must-have reachability
}

exports() {
    both 0 export walker.snp --script walker/walker.script -o played.glb
    both 0 export walker.snp --clip walk -o walk.bvh
    local engine
    for engine in godot unity unreal; do both 0 export walker/walker.yaml --target $engine -o $engine; done
}

# Each system has its own font, so the captions differ.
draws() {
    local scene=(render walker.glb --clip walk --frames 1 --size 200)
    (cd linux && "$native" "${scene[@]}" -o ../linux.png >/dev/null)
    on_windows "${scene[@]}" -o ../windows.png >/dev/null
    /usr/bin/python3 "$tests/package/same_picture.py" linux.png windows.png 200
    refuses "cannot write a GIF" "${scene[@]}" -o walk.gif
}

fetch() {
    exec 3<>"/dev/tcp/127.0.0.1/$port"
    printf 'GET %s HTTP/1.0\r\nHost: 127.0.0.1:%s\r\n\r\n' "$1" "$port" >&3
    cat <&3 >answer.txt
}

# await WORDS
await() {
    for _ in $(seq 300); do
        fetch /data
        ! grep -qF "$1" answer.txt || return 0
        sleep 0.1
    done
    fail "the viewer never showed $1"
}

views() {
    both 0 view walker/walker.yaml -o walker.html
    cp linux/walker/walker.yaml viewed.yaml
    mkfifo address
    wine "$exe" view viewed.yaml --no-open --json >address 2>viewer.err &
    server=$!
    local line
    read -r -t 120 line <address || fail "the viewer did not start: $(cat viewer.err)"
    port=${line##*:} port=${port%%/*}
    awk -v port="$(printf :%04X "$port")" '$4 == "0A" && $2 ~ port "$" { print $2 }' /proc/net/tcp* | sort -u |
        diff - <(printf '0100007F:%04X\n' "$port") || fail "the viewer listens beyond loopback"
    fetch /
    grep -q WebAssembly answer.txt || fail "the page has no runtime"
    await '"version": 1,'
    grep -o '"pack": *"[^"]*"' answer.txt | cut -d '"' -f 4 | base64 -d | cmp - linux/walker.snp
    refuses "cannot listen on port $port" view walker/walker.yaml --no-open --port "$port"
    mv viewed.yaml away.yaml
    await "cannot be read"
    sed 's/\bidle\b/loiter/g' away.yaml >viewed.yaml
    await loiter
    kill $server
    server=
}

takes_windows_paths() {
    local folder="héros 英雄 🦊" deep
    put "$folder/ходьба.bvh" <linux/mocap/take.bvh
    both 0 bake "$folder/ходьба.bvh" -o "$folder/歩く.snp" --depfile odd.d \
        -- bake "$folder\\ходьба.bvh" -o "$folder\\歩く.snp" --depfile odd.d
    both 0 bake walker.glb "$folder" -o odd.snp
    both 0 init "$folder/ходьба.bvh" -o walker/odd.yaml -- init "$(as_drive_path "$folder/ходьба.bvh")" -o 'walker\odd.yaml'
    both 0 bake mocap/mocap.yaml -o drive.snp --quiet -- bake "$(as_drive_path mocap/mocap.yaml)" -o "$(as_drive_path drive.snp)" --quiet
    both 0 check modifiers/{reach,ragdoll}.yaml --brief -- check 'modifiers\re*.yaml' 'modifiers\ra?doll.yaml' --brief
    both 0 bake walker.glb 'retarget/mocap/*.bvh' -o many.snp -- bake 'walker.g?b' 'retarget\mocap\*.bvh' -o many.snp
    both 0 bake walker.glb -o /dev/null --quiet -- bake walker.glb -o NUL --quiet
    deep=$(printf 'a-folder-with-a-long-name/%.0s' {1..12})
    put "$deep/take.bvh" <linux/mocap/take.bvh
    both 0 bake "$deep/take.bvh" -o "$deep/take.snp"
    refuses 'no file matches "*.none"' info '*.none'

    on_windows check "$(as_drive_path faulty-guard.yaml)" --sarif ../drive.sarif >/dev/null || true
    grep -q '"file:///Z:/' drive.sarif || fail "SARIF has no URI for a drive"
    on_windows bake "$(as_drive_path walker.glb)" -o ../drive.snp --depfile ../drive.d --quiet
    grep -qF ": Z:/" drive.d || fail "the depfile has escaped a drive's colon"
}

# model_naming URI
model_naming() {
    sed "s|data:application/octet-stream;base64,[^\"]*|$1|" linux/painted.gltf | put model/sign.gltf
}

keeps_side_files_in() {
    local buffer name
    for buffer in outside.bin model/parts/ü.bin; do
        grep -o 'octet-stream;base64,[^"]*' linux/painted.gltf | cut -d , -f 2 | base64 -d | put $buffer
    done
    ln -s ../outside.bin linux/model/link.bin
    cp -P {linux,windows}/model/link.bin
    model_naming parts%5C%C3%BC.bin
    both 0 bake model/sign.gltf -o sign.snp
    for name in ../outside.bin ..%5Coutside.bin parts/..%5C../outside.bin "Z%3A$PWD/windows/outside.bin" Z%3Aoutside.bin \
        "$PWD/windows/outside.bin" "%5C%5C%3F%5CZ%3A$PWD/windows/outside.bin" "%5C%5C.%5CZ%3A$PWD/windows/outside.bin" \
        link.bin NUL parts/nul.bin CON; do
        model_naming "$name"
        refuses "outside the model's folder" bake model/sign.gltf -o sign.snp
    done
    refuses "not a regular file" bake model/sign.gltf -o sign.snp --allow-outside
    model_naming "Z%3A$PWD/windows/outside.bin"
    on_windows bake model/sign.gltf -o sign.snp --allow-outside --quiet
    cmp {linux,windows}/sign.snp
}

fails_whole() {
    head -c 900 linux/walker.glb | put cut.glb
    both 1 bake cut.glb -o walker.snp
    both 1 bake walker.glb -o walker.snp --depfile missing/walker.d
    both 1 bake walker.glb -o walker
    cmp windows/{walker,notepad}.snp || fail "the old pack is gone"
    both 2 export walker.glb -o walker.glb
    ! on_windows export walker.glb -o WALKER.GLB 2>windows.err || fail "an input was replaced by another spelling"
    grep -q "would destroy" windows.err
}

mkdir linux
cp -r "$examples"/* "$examples/../docs/faulty-guard.yaml" "$tests"/{fixtures/v1/painted.gltf,faults/arm.fbx} \
    "$tests"/fuzz/seeds/*.fbx linux
cp -r linux windows
for deed in bakes plays_and_reports checks exports draws views takes_windows_paths keeps_side_files_in fails_whole; do
    "$deed"
    echo "sinew.exe ${deed//_/ }."
done
