// Rive's own web player on the exported wrestler, against Sinew's runtime on his graph. Optional: see
// docs/rive.md. Run it in the project's root.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import console from "node:console";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const GRAPH = "examples/wrestler/wrestler.yaml";
const PACKAGE = "@rive-app/canvas-advanced";
const RATES = [30, 60, 144];
const SEEDS = 20;
const STEPS = 900;
const MOVES = ["attack", "attack", "hit", "hit", "signature", "finisher", "entrance", "isBlocking"];

// Nothing is drawn, so a few stand-ins do for a browser.
async function startRive(folder) {
    const require = createRequire(path.resolve(folder, "index.js"));
    globalThis.document = { createElement: () => ({ getContext: () => null }) };
    globalThis.navigator ??= { userAgent: "" };
    const { default: start } = await import(pathToFileURL(require.resolve(`${PACKAGE}/canvas_advanced.mjs`)));
    return start({ wasmBinary: fs.readFileSync(require.resolve(`${PACKAGE}/rive.wasm`)) });
}

// Each line is [step, name] or [step, name, value]. The fight ends near the last step.
function makeScript(seed) {
    let state = seed;
    const below = (count) => {
        state = (Math.imul(state, 1103515245) + 12345) >>> 0;
        return (state >>> 16) % count;
    };
    const lines = [];
    for (let step = 1 + below(3); step < STEPS - 50; step += below(4) ? below(70) : below(4)) {
        const name = MOVES[below(MOVES.length)];
        lines.push(name === "isBlocking" ? [step, name, below(3) === 0] : [step, name]);
    }
    return [...lines, [STEPS - 40, seed % 2 ? "victory" : "defeat"], [STEPS - 20, "hit"]];
}

function playInSinew(sinew, scratch, script, rate) {
    const file = path.join(scratch, "fight.script");
    fs.writeFileSync(file, script.map((line) => line.join(" ")).join("\n"));
    const words = ["play", GRAPH, "--script", file, "--steps", STEPS, "--rate", rate, "--json"];
    const lines = execFileSync(sinew, words.map(String), { encoding: "utf8", maxBuffer: 1 << 26 });
    return lines.trim().split("\n").map((line) => JSON.parse(line)).map(({ step, layers, events }) => ({
        step,
        state: layers[0].state,
        events: events.filter(({ type }) => type !== "end").map(({ name }) => name),
    }));
}

function playInRive(rive, file, script, rate) {
    const artboard = file.defaultArtboard();
    const machine = new rive.StateMachineInstance(artboard.stateMachineByName("CombatStateMachine"), artboard);
    const inputs = Array.from({ length: machine.inputCount() }, (_, i) => machine.input(i));
    let state;
    const advance = (seconds) => {
        machine.advanceAndApply(seconds);
        if (machine.stateChangedCount() > 0) state = machine.stateChangedNameByIndex(0);
        return Array.from({ length: machine.reportedEventCount() }, (_, i) => machine.reportedEventAt(i).name);
    };
    advance(0);
    return Array.from({ length: STEPS }, (_, i) => {
        const lines = script.filter(([step]) => step === i + 1);
        for (const [, name, value] of lines) {
            const input = inputs.find((candidate) => candidate.name === name);
            if (value === undefined) input.asTrigger().fire();
            else input.asBool().value = value;
        }
        const events = [...(lines.length > 0 ? advance(0) : []), ...advance(1 / rate)];
        return { step: i + 1, state, events };
    });
}

const [sinew, folder] = process.argv.slice(2);
assert(folder, `usage: node official.mjs SINEW FOLDER, where FOLDER/node_modules has ${PACKAGE}`);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "sinew-rive-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
const exported = path.join(scratch, "wrestler.riv");
execFileSync(sinew, ["export", GRAPH, "-o", exported], { stdio: "pipe" });

const rive = await startRive(folder);
const file = await rive.load(new Uint8Array(fs.readFileSync(exported)));
assert(file, "Rive refuses the file");
assert.equal(file.defaultArtboard().animationCount(), 12);
const seen = new Set();
for (const rate of RATES) {
    for (let seed = 1; seed <= SEEDS; seed++) {
        const script = makeScript(seed);
        const ours = playInSinew(sinew, scratch, script, rate);
        playInRive(rive, file, script, rate).forEach((theirs, i) => {
            assert.deepEqual({ rate, seed, ...theirs }, { rate, seed, ...ours[i] });
            seen.add(theirs.state);
        });
    }
}
assert.equal(seen.size, 12);
console.log(`${RATES.length * SEEDS} fights of ${STEPS} steps: the same states and events on every step.`);
process.exit(0);
