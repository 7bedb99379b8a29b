# A graph with deliberate faults, for trying the verifier:
#
#   sinew check faulty-guard.yaml
#   sinew graph faulty-guard.yaml -o guard.svg
sinew: 1
name: Guard
rig: [{name: root}]

inputs:
  speed: {min: 0, max: 6}
  noise: 0
  tired: false
  hit: trigger
  taunt: trigger                            # nothing reads it

clips:
  idle: {duration: 2, loop: true}
  walk: {duration: 1, loop: true}
  run: {duration: 0.6, loop: true}
  stun: {duration: 0.8}

layers:
  - name: base
    states:
      idle: idle
      walk: walk
      run: run
      stun: stun                            # nothing leads out
    transitions:
      - {from: any, to: stun, when: hit}
      - {from: idle, to: walk, when: speed > 0.1}
      - {from: idle, to: run, when: speed > 3}       # the one above always wins
      - {from: [walk, run], to: idle, when: speed <= 0.1}

  - name: mood
    states: {calm: none, alert: none}
    transitions:
      - {from: calm, to: alert, when: noise >= 1}
      - {from: alert, to: calm, when: noise <= 1}    # at exactly 1, both hold

  - name: eyes
    states: {open: none, shut: none}
    transitions:
      - {from: open, to: shut, when: tired}
      - {from: shut, to: open, after: 0.1}           # and at once shut again, while he is tired
