#!/bin/bash
# Builds the README's program and the builder's example against the Windows zip, with each kind of
# library. Under Wine they must print what they do here, and so must the zip's command.
#     zip.sh ZIP NATIVE_BUILD WINE_PREFIX
set -euo pipefail
zip=$(realpath "$1") native=$(realpath "$2") here=$(realpath "$(dirname "$0")")
WINEPREFIX=$(realpath -m "$3")
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cmake -E tar xf "$zip"
mv sinew-* prefix
manual=prefix/share/doc/sinew

"$native/sinew" bake $manual/examples/walker/walker.yaml -o walker.snp --quiet
mkdir game
sed -n '/^\x60\{3\}c$/,/^\x60\{3\}$/p' $manual/README.md | sed '/^\x60\{3\}/{1d;Q}' >game/walk.c
cp $manual/examples/builder/main.c game/bell.c
cat >game/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(Game C)
find_package(Sinew REQUIRED)
foreach(kind IN ITEMS "" _shared)
    add_executable(walk${kind} walk.c)
    target_link_libraries(walk${kind} Sinew::sinew${kind})
    add_executable(bell${kind} bell.c)
    target_link_libraries(bell${kind} Sinew::bake${kind})
endforeach()
END
cmake -S game -B built -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
cmake --build built >/dev/null
cp prefix/bin/*.dll built

for program in walk bell; do
    cc -Iprefix/include game/$program.c "$native/libsinew-bake.a" "$native/libsinew.a" -lm -o $program
    ./$program >expected.txt
    [ -s expected.txt ]
    for kind in "" _shared; do
        wine "built/$program$kind.exe" | tr -d '\r' | diff expected.txt -
        echo "$program$kind.exe prints what it does on Linux."
    done
done

# Wine has DLLs of its own, and would hide the lack of one that Windows has not.
for library in $(x86_64-w64-mingw32-objdump -p prefix/bin/* | sed -n 's/.*DLL Name: //p' | sort -u); do
    [ -e "prefix/bin/$library" ] ||
        grep -Eiqx '(api-ms-win-crt-.*|advapi32|gdi32|kernel32|msimg32|msvcrt|ole32|shell32|user32|vcruntime140(_1)?|ws2_32)\.dll' <<<"$library" ||
        { echo "The zip lacks $library" >&2 && exit 1; }
done
while read -r library _; do
    [ -n "$(ls "$manual/licences/$library")" ]
done <$manual/licences/VERSIONS.txt

mkdir command
mv prefix "préfixe 前"
cd command
"$here/windows_command.sh" "$work/préfixe 前" "$native/sinew"
