# What every enemy does. It has no character, so play or bake one of its variants:
#   sinew render knight.yaml --script enemy.script -o knight.gif
sinew: 1
name: Enemy

inputs:
  speed: {default: 0, min: 0, max: 3, smooth: 0.1}   # metres a second
  attack: {type: trigger, buffer: 0.2}
  hit: trigger
  dead: false

# Each variant says which of its joints is `grip`.
sockets:
  weapon: {joint: grip, capsule: [0.05, 0.9]}

masks:
  upper: {spine: 0.5, chest: 1}

clips:
  idle: {from: Idle, loop: true}
  walk: {from: Walking_A, loop: true, footsteps: auto}
  run: {from: Running_A, loop: true, footsteps: auto}
  attack:
    from: 1H_Melee_Attack_Chop
    events: [{at: 50%, name: strike, type: hit, socket: weapon, data: {damage: 7}}]
    windows: {cancel: [70%, 95%]}
  flinch: {from: Hit_A, additive: first_frame}
  death: Death_A

layers:
  - name: base
    states:
      move:
        blend: speed
        sync: footstep
        points: [{at: 0, play: idle}, {at: 1, play: walk}, {at: 3, play: run}]
      dead: {play: death, terminal: true}
    transitions:
      - {from: any, to: dead, when: dead, fade: 0.1}

  - name: arms
    mask: upper
    states: {rest: none, attack: attack}
    transitions:
      - {from: attack, to: rest, when: dead, fade: 0.1}
      - {from: rest, to: attack, when: attack and not dead, fade: 0.1}
      - {from: attack, to: attack, when: attack, during: cancel, fade: 0.05}
      - {from: attack, to: rest, at: end, fade: 0.2}

  - name: flinch
    mode: additive
    states: {calm: none, hurt: flinch}
    transitions:
      - {from: any, to: hurt, when: hit and not dead, restart: true, fade: 0.05}
      - {from: hurt, to: calm, at: end, fade: 0.1}
