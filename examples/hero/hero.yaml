# An adventurer for a third-person action game, in four layers: body, combat, aim and face.
#   sinew render hero.yaml --script hero.script --yaw -50 --still -o hero.gif
sinew: 1
name: Hero

inputs:
  move_x: {default: 0, min: -4, max: 4, smooth: 0.12}         # metres a second, to his right
  move_y: {default: 0, min: -4, max: 4, smooth: 0.12}         # and forward
  aim_yaw: {default: 0, min: -60, max: 60, smooth: 0.1}       # degrees, to his left
  aim_pitch: {default: 0, min: -40, max: 40, smooth: 0.1}     # and up
  grounded: true
  crouching: false
  blocking: false
  jump: {type: trigger, buffer: 0.1}     # a press that comes this much too early still counts
  dodge: {type: trigger, buffer: 0.15}
  light: {type: trigger, buffer: 0.25}
  heavy: {type: trigger, buffer: 0.25}
  hit: trigger
  stagger: trigger

layers:
  - name: base
    states:
      move:
        blend: [move_x, move_y]
        kind: directional
        sync: footstep
        points:
          - {at: [0, 0], play: idle}
          - {at: [0, 1.4], play: walk}
          - {at: [0, -1.4], play: walk_back, speed: -1}
          - {at: [-1, 0], play: walk_left}
          - {at: [1, 0], play: walk_left, mirror: true}
          - {at: [0, 4], play: run}
          - {at: [0, -3], play: run_back, speed: -0.75}
          - {at: [-2.6, 0], play: run_left}
          - {at: [2.6, 0], play: run_left, mirror: true}
      crouch: crouch
      air:
        tags: [busy]
        states:
          jump: {play: jump, enter: [{name: grunt, type: voice, data: {line: hup}}]}
          fall: fall
        transitions:
          - {from: jump, to: fall, at: end, fade: 0.2}
      land: {play: land, enter: [{name: dust, type: effect}]}
      dodge: {play: dodge, tags: [busy, rolling], enter: [{name: tumble, type: sound}]}
      attack:
        tags: [busy]
        enter: [trail_on]
        exit: [trail_off]
        states: {slash: slash, backslash: backslash, thrust: thrust, smash: smash}
        transitions:
          - {from: slash, to: backslash, when: light, during: cancel, fade: 0.1}
          - {from: backslash, to: thrust, when: light, during: cancel, fade: 0.1}
          - {from: [slash, backslash], to: smash, when: heavy, during: cancel, fade: 0.15}
    transitions:
      - {from: [move, crouch, land], to: air/jump, when: jump, fade: 0.05}
      - {from: [move, crouch, land, attack], to: air/fall, when: not grounded, fade: 0.2}
      - {from: air/fall, to: land, when: grounded, fade: 0.06}
      - {from: [move, crouch, land], to: dodge, when: dodge, fade: 0.1, via: inertia}
      - {from: attack, to: dodge, when: dodge, during: cancel, fade: 0.1, via: inertia}
      - {from: attack, to: move, when: combat.stagger, fade: 0.1}
      - {from: [move, crouch], to: attack/slash, when: light and not combat.busy, fade: 0.08}
      - {from: [move, crouch], to: attack/smash, when: heavy and not combat.busy, fade: 0.12}
      - {from: move, to: crouch, when: crouching, fade: 0.2, ease: ease-out}
      - {from: crouch, to: move, when: not crouching, fade: 0.2, ease: ease-out}
      - {from: [land, dodge, attack], to: move, at: end, fade: 0.15}

  # Added to the upper body, so the legs go on with whatever they are doing.
  - name: combat
    mode: additive
    mask: upper_body
    states:
      ready: none
      block: {play: block, tags: [busy]}
      hit: {play: hit, tags: [hurt]}
      stagger: {play: stagger, tags: [hurt, busy]}
    transitions:
      - {from: any, to: stagger, when: stagger and not base.rolling, fade: 0.05}
      - {from: [ready, hit], to: hit, when: hit and not base.rolling, fade: 0.05}
      - {from: ready, to: block, when: blocking and not base.busy, fade: 0.12, ease: ease-out}
      - {from: block, to: ready, when: not blocking or base.busy, fade: 0.15}
      - {from: [hit, stagger], to: ready, at: end}

  # In model space, so the aim turns about the true vertical however far he leans.
  - name: aim
    mode: additive
    space: model
    mask: upper_body
    states:
      aiming:
        blend: [aim_yaw, aim_pitch]
        points:
          - {at: [60, 40], play: aim_up_left}
          - {at: [0, 40], play: aim_up}
          - {at: [-60, 40], play: aim_up_left, mirror: true}
          - {at: [60, 0], play: aim_left}
          - {at: [0, 0], play: aim_ahead}
          - {at: [-60, 0], play: aim_left, mirror: true}
          - {at: [60, -40], play: aim_down_left}
          - {at: [0, -40], play: aim_down}
          - {at: [-60, -40], play: aim_down_left, mirror: true}
      suspended: none
    transitions:
      - {from: aiming, to: suspended, when: base.rolling, fade: 0.1}
      - {from: suspended, to: aiming, when: not base.rolling, fade: 0.2}

  - name: face
    mask: face
    states:
      calm: {random: [{play: blink, weight: 3}, {play: grin, weight: 1}]}
      fierce: fierce
      wince: wince
    transitions:
      - {from: any, to: wince, when: combat.hurt, fade: 0.05}
      - {from: [calm, wince], to: fierce, when: base.attack and not combat.hurt, fade: 0.1}
      - {from: fierce, to: calm, when: not base.attack, fade: 0.2}
      - {from: wince, to: calm, when: not combat.hurt, fade: 0.2}
      - {from: calm, to: calm, at: end}   # and picks again

masks:
  upper_body: {spine: 1}
  face: {morphs: 1}
  coarse: {root: 1, toe.l: 0, toe.r: 0, cape_tip: 0}

sockets:
  blade: {joint: sword, capsule: [0.05, 0.75]}

# Levels 1 to 5, each from so many metres away.
lod:
  - {from: 12, rate: 30}
  - {from: 25, rate: 15, joints: coarse, without: face}
  - {from: 50, rate: 10, joints: coarse, without: [face, aim, combat]}
  - {from: 100, joints: coarse, idle: idle}
  - {from: 200, parked: true}

# In metres, from each joint's parent. He faces +Z, and his left is +X.
rig:
  - {name: root}
  - {name: hips,        parent: root,        at: [0, 0.86, 0]}
  - {name: spine,       parent: hips,        at: [0, 0.07, 0]}
  - {name: chest,       parent: spine,       at: [0, 0.16, 0]}
  - {name: neck,        parent: chest,       at: [0, 0.22, 0]}
  - {name: head,        parent: neck,        at: [0, 0.05, 0]}
  - {name: cape,        parent: chest,       at: [0, 0.2, -0.13], rotate: [10, 0, 0]}
  - {name: cape_tip,    parent: cape,        at: [0, -0.3, 0]}
  - {name: shoulder.l,  parent: chest,       at: [0.06, 0.15, 0]}
  - {name: upper_arm.l, parent: shoulder.l,  at: [0.15, 0, 0], rotate: [0, 0, 14]}
  - {name: forearm.l,   parent: upper_arm.l, at: [0, -0.25, 0], rotate: [-60, 0, 0]}
  - {name: hand.l,      parent: forearm.l,   at: [0, -0.25, 0], rotate: [0, 25, 0]}
  - {name: shoulder.r,  parent: chest,       at: [-0.06, 0.15, 0]}
  - {name: upper_arm.r, parent: shoulder.r,  at: [-0.15, 0, 0], rotate: [0, 0, -14]}
  - {name: forearm.r,   parent: upper_arm.r, at: [0, -0.25, 0], rotate: [-60, 0, 0]}
  - {name: hand.r,      parent: forearm.r,   at: [0, -0.25, 0], rotate: [0, -25, 0]}
  - {name: sword,       parent: hand.r,      at: [0, -0.02, 0.07], rotate: [95, 0, 0]}
  - {name: thigh.l,     parent: hips,        at: [0.1, -0.04, 0]}
  - {name: shin.l,      parent: thigh.l,     at: [0, -0.37, 0]}
  - {name: foot.l,      parent: shin.l,      at: [0, -0.36, 0]}
  - {name: toe.l,       parent: foot.l,      at: [0, -0.06, 0.11]}
  - {name: thigh.r,     parent: hips,        at: [-0.1, -0.04, 0]}
  - {name: shin.r,      parent: thigh.r,     at: [0, -0.37, 0]}
  - {name: foot.r,      parent: shin.r,      at: [0, -0.36, 0]}
  - {name: toe.r,       parent: foot.r,      at: [0, -0.06, 0.11]}

palette: {skin: "#f0b98d", hair: "#8a3d1c", tunic: "#2a8fa8", cloth: "#efe3c6", cape: "#d9432f",
          leather: "#7a4c2a", steel: "#d5dde8", gold: "#f5bd3a", ink: "#241a1e"}

body:
  - {joint: head, ellipsoid: [0.18, 0.18, 0.17], at: [0, 0.16, 0.01], color: skin}
  - {joint: head, ellipsoid: [0.195, 0.17, 0.18], at: [0, 0.215, -0.03], color: hair}
  - {joint: head, ellipsoid: [0.13, 0.055, 0.09], at: [0.04, 0.315, 0.1], rotate: [15, 0, -15],
     color: hair}
  - {joint: head, capsule: [0.06, 0.02], at: [0, 0.27, -0.2], to: [0, 0.13, -0.29], color: hair}
  - {joint: head, ellipsoid: [0.02, 0.04, 0.03], at: [0.18, 0.14, 0.01], color: skin, mirror: true}
  - {joint: head, ellipsoid: 0.022, at: [0, 0.13, 0.18], color: skin}
  # The face. A morph is the same shape, moved or resized.
  - {joint: head, ellipsoid: [0.022, 0.034, 0.014], at: [0.068, 0.165, 0.163], color: ink,
     mirror: true, morphs: {eyes_shut: {ellipsoid: [0.032, 0.006, 0.014]}}}
  - {joint: head, capsule: 0.009, at: [0.04, 0.225, 0.167], to: [0.1, 0.22, 0.143], color: hair,
     mirror: true, morphs: {frown: {at: [0.03, 0.195, 0.175]}}}
  - {joint: head, capsule: 0.007, at: [0, 0.078, 0.162], to: [0.04, 0.084, 0.16], color: ink,
     mirror: true, morphs: {smile: {to: [0.055, 0.105, 0.164]}}}
  - {joint: head, ellipsoid: [0.02, 0.005, 0.01], at: [0, 0.078, 0.155], color: ink,
     morphs: {mouth_open: {ellipsoid: [0.045, 0.032, 0.02]}}}
  - {joint: neck, ellipsoid: [0.15, 0.06, 0.14], color: cape}
  - {joint: cape, box: [0.34, 0.36, 0.035], round: 0.017, at: [0, -0.15, 0], color: cape}
  - {joint: cape_tip, box: [0.4, 0.3, 0.035], round: 0.017, at: [0, -0.13, 0], color: cape}
  - {joint: chest, box: [0.36, 0.3, 0.26], round: 0.11, at: [0, 0.07, 0], color: tunic}
  - {joint: chest, box: [0.05, 0.36, 0.275], round: 0.024, at: [0, 0.05, 0], rotate: [0, 0, 35],
     color: leather}
  - {joint: spine, capsule: 0.125, to: chest, soft: 0.07, color: tunic}
  - {joint: hips, box: [0.37, 0.2, 0.28], round: 0.09, at: [0, -0.04, 0], color: tunic}
  - {joint: hips, ellipsoid: [0.175, 0.045, 0.15], at: [0, 0.06, 0], color: leather}
  - {joint: hips, box: [0.07, 0.06, 0.03], round: 0.012, at: [0, 0.06, 0.145], color: gold}
  # `mirror` adds each of these to the right side too.
  - {joint: upper_arm.l, ellipsoid: [0.09, 0.075, 0.09], color: steel, mirror: true}
  - {joint: upper_arm.l, capsule: [0.058, 0.05], to: forearm.l, color: cloth, mirror: true}
  - {joint: forearm.l, capsule: [0.048, 0.055], at: [0, -0.04, 0], to: [0, -0.17, 0],
     color: leather, mirror: true}
  - {joint: hand.l, ellipsoid: 0.058, at: [0, -0.01, 0], color: skin, mirror: true}
  - {joint: thigh.l, capsule: [0.085, 0.065], to: shin.l, color: cloth, mirror: true}
  - {joint: shin.l, capsule: [0.062, 0.058], to: foot.l, color: leather, mirror: true}
  - {joint: shin.l, ellipsoid: [0.082, 0.05, 0.082], at: [0, -0.08, 0], color: leather,
     mirror: true}
  - {joint: foot.l, box: [0.13, 0.11, 0.21], round: 0.04, at: [0, -0.035, 0.03], color: leather,
     mirror: true}
  - {joint: toe.l, box: [0.13, 0.08, 0.12], round: 0.035, at: [0, 0.01, 0.03], color: leather,
     mirror: true}
  # The sword and the shield.
  - {joint: sword, capsule: 0.018, to: [0, -0.15, 0], color: leather}
  - {joint: sword, ellipsoid: 0.03, at: [0, -0.16, 0], color: gold}
  - {joint: sword, box: [0.04, 0.035, 0.2], round: 0.016, color: gold}
  - {joint: sword, box: [0.024, 0.55, 0.075], round: 0.012, at: [0, 0.28, 0], color: steel}
  - {joint: sword, ellipsoid: [0.012, 0.22, 0.038], at: [0, 0.53, 0], color: steel}
  - {joint: forearm.l, ellipsoid: [0.025, 0.25, 0.25], at: [0.075, -0.15, 0], color: steel}
  - {joint: forearm.l, ellipsoid: [0.04, 0.21, 0.21], at: [0.08, -0.15, 0], color: cape}
  - {joint: forearm.l, ellipsoid: [0.04, 0.065, 0.065], at: [0.11, -0.15, 0], color: gold}

# A key is [time, value, easing to the next key], and a lone number is held throughout. Angles are
# degrees from the rest pose: a positive `rotate_x` swings a limb back, and leans the body forward.
clips:
  idle:
    duration: 2
    loop: true
    keys:
      hips: {move_y: -0.04}
      chest: {move_y: [[0, 0, ease-in-out], [50%, 0.012, ease-in-out], [end, 0]]}
      head: {rotate_x: [[0, 0, ease-in-out], [50%, -3, ease-in-out], [end, 0]]}
      cape: {rotate_x: [[0, 0, ease-in-out], [50%, 4, ease-in-out], [end, 0]]}
      upper_arm.l: {rotate_z: [[0, 0, ease-in-out], [50%, 3, ease-in-out], [end, 0]]}
      upper_arm.r: {rotate_z: [[0, 0, ease-in-out], [50%, -3, ease-in-out], [end, 0]]}
      thigh.l: {rotate_x: -25}
      shin.l: {rotate_x: 34}
      foot.l: {rotate_x: -9}
      thigh.r: {rotate_x: -8}
      shin.r: {rotate_x: 34}
      foot.r: {rotate_x: -25}

  walk:
    duration: 0.8
    loop: true
    events: &footsteps
      - {at: 0, name: left, type: footstep}
      - {at: 50%, name: right, type: footstep}
    keys: &walk
      hips: {move_y: [[0, -0.045], [10%, -0.03], [20%, -0.012], [30%, -0.012], [40%, -0.03],
                      [50%, -0.045], [60%, -0.03], [70%, -0.012], [80%, -0.012], [90%, -0.03],
                      [end, -0.045]]}
      spine: {rotate_x: 4}
      chest: {rotate_y: [[0, 9, ease-in-out], [50%, -9, ease-in-out], [end, 9]]}
      head: {rotate_y: [[0, -9, ease-in-out], [50%, 9, ease-in-out], [end, -9]]}
      cape: {rotate_x: [[0, 8], [25%, 14], [50%, 8], [75%, 14], [end, 8]]}
      cape_tip: {rotate_x: [[0, 10], [25%, 2], [50%, 10], [75%, 2], [end, 10]]}
      upper_arm.l: {rotate_x: [[0, 12, ease-in-out], [50%, -8, ease-in-out], [end, 12]]}
      upper_arm.r: {rotate_x: [[0, -16, ease-in-out], [50%, 20, ease-in-out], [end, -16]]}
      thigh.l: {rotate_x: [[0, -29], [10%, -23], [20%, -14], [30%, -5], [40%, 1], [50%, 6],
                           [60%, 3], [70%, -24], [80%, -34], [90%, -30], [end, -29]]}
      shin.l: {rotate_x: [[0, 12], [10%, 19], [30%, 19], [40%, 26], [50%, 34], [60%, 47],
                          [70%, 69], [80%, 47], [90%, 17], [end, 12]]}
      foot.l: {rotate_x: [[0, 1], [10%, 4], [20%, -5], [30%, -14], [40%, -22], [50%, -15],
                          [60%, -10], [70%, -24], [80%, -14], [90%, 3], [end, 1]]}
      toe.l: {rotate_x: [[30%, 0], [40%, -5], [50%, -25], [60%, 0]]}
      thigh.r: {rotate_x: [[0, 6], [10%, 3], [20%, -24], [30%, -34], [40%, -30], [50%, -29],
                           [60%, -23], [70%, -14], [80%, -5], [90%, 1], [end, 6]]}
      shin.r: {rotate_x: [[0, 34], [10%, 47], [20%, 69], [30%, 47], [40%, 17], [50%, 12],
                          [60%, 19], [80%, 19], [90%, 26], [end, 34]]}
      foot.r: {rotate_x: [[0, -15], [10%, -10], [20%, -24], [30%, -14], [40%, 3], [50%, 1],
                          [60%, 4], [70%, -5], [80%, -14], [90%, -22], [end, -15]]}
      toe.r: {rotate_x: [[0, -25], [10%, 0], [80%, 0], [90%, -5], [end, -25]]}

  run:
    duration: 0.6
    loop: true
    events: *footsteps
    keys: &run
      hips: {move_y: [[0, -0.065], [10%, -0.1], [20%, -0.08], [30%, -0.03], [40%, -0.015],
                      [50%, -0.065], [60%, -0.1], [70%, -0.08], [80%, -0.03], [90%, -0.015],
                      [end, -0.065]]}
      spine: {rotate_x: 14}
      chest: {rotate_y: [[0, 16, ease-in-out], [50%, -16, ease-in-out], [end, 16]]}
      head: {rotate_x: -10, rotate_y: [[0, -16, ease-in-out], [50%, 16, ease-in-out], [end, -16]]}
      cape: {rotate_x: [[0, 32], [25%, 46], [50%, 32], [75%, 46], [end, 32]]}
      cape_tip: {rotate_x: [[0, 22], [25%, -4], [50%, 22], [75%, -4], [end, 22]]}
      upper_arm.l: {rotate_x: [[0, 22, ease-in-out], [50%, -20, ease-in-out], [end, 22]]}
      forearm.l: {rotate_x: -20}
      upper_arm.r: {rotate_x: [[0, -40, ease-in-out], [50%, 35, ease-in-out], [end, -40]]}
      forearm.r: {rotate_x: -15}
      hand.r: {rotate_x: 20}
      thigh.l: {rotate_x: [[0, -31], [10%, -35], [20%, -10], [30%, 21], [40%, 20], [50%, 2],
                           [60%, -40], [70%, -81], [80%, -62], [90%, -36], [end, -31]]}
      shin.l: {rotate_x: [[0, 14], [10%, 60], [20%, 53], [30%, 22], [40%, 54], [50%, 104],
                          [60%, 137], [70%, 120], [80%, 57], [90%, 6], [end, 14]]}
      foot.l: {rotate_x: [[0, 12], [10%, -25], [20%, -31], [30%, 7], [40%, -3], [50%, -36],
                          [60%, -48], [70%, -14], [80%, 5], [90%, 20], [end, 12]]}
      toe.l: {rotate_x: [[10%, 0], [20%, -12], [30%, 0]]}
      thigh.r: {rotate_x: [[0, 2], [10%, -40], [20%, -81], [30%, -62], [40%, -36], [50%, -31],
                           [60%, -35], [70%, -10], [80%, 21], [90%, 20], [end, 2]]}
      shin.r: {rotate_x: [[0, 104], [10%, 137], [20%, 120], [30%, 57], [40%, 6], [50%, 14],
                          [60%, 60], [70%, 53], [80%, 22], [90%, 54], [end, 104]]}
      foot.r: {rotate_x: [[0, -36], [10%, -48], [20%, -14], [30%, 5], [40%, 20], [50%, 12],
                          [60%, -25], [70%, -31], [80%, 7], [90%, -3], [end, -36]]}
      toe.r: {rotate_x: [[60%, 0], [70%, -12], [80%, 0]]}

  # The same keys, to be played in reverse: each foot now lands where it used to lift.
  walk_back:
    duration: 0.8
    loop: true
    events: [{at: 5%, name: right, type: footstep}, {at: 55%, name: left, type: footstep}]
    keys: *walk

  run_back:
    duration: 0.6
    loop: true
    events: [{at: 30%, name: left, type: footstep}, {at: 80%, name: right, type: footstep}]
    keys: *run

  walk_left:
    duration: 0.7
    loop: true
    events: *footsteps
    keys:
      hips: {move_y: [[0, -0.09], [10%, -0.075], [20%, -0.06], [30%, -0.06], [40%, -0.075],
                      [50%, -0.09], [60%, -0.075], [70%, -0.06], [80%, -0.06], [90%, -0.075],
                      [end, -0.09]]}
      spine: {rotate_z: -3}
      head: {rotate_y: 15}
      cape: {rotate_z: -8}
      thigh.l:
        rotate_x: [[0, -12], [10%, -16], [20%, -18], [30%, -21], [40%, -26], [50%, -28],
                   [60%, -33], [70%, -35], [80%, -31], [90%, -23], [end, -12]]
        rotate_z: [[0, 26], [10%, 21], [20%, 15], [30%, 9], [40%, 3], [50%, -3], [60%, -1],
                   [70%, 8], [80%, 19], [90%, 26]]
      shin.l: {rotate_x: [[0, 25], [10%, 33], [20%, 37], [30%, 43], [40%, 52], [50%, 57],
                          [60%, 68], [70%, 71], [80%, 63], [90%, 46], [end, 25]]}
      foot.l:
        rotate_x: [[0, -12], [10%, -17], [20%, -19], [30%, -22], [40%, -26], [50%, -29],
                   [60%, -35], [70%, -36], [80%, -32], [90%, -24], [end, -12]]
        rotate_z: [[0, -26], [10%, -21], [20%, -15], [30%, 0], [70%, 0], [80%, -19], [90%, -26]]
      thigh.r:
        rotate_x: [[0, -12], [10%, -23], [20%, -31], [30%, -35], [40%, -33], [50%, -28],
                   [60%, -26], [70%, -21], [80%, -18], [90%, -16], [end, -12]]
        rotate_z: [[10%, -26], [20%, -19], [30%, -8], [40%, 1], [50%, 3], [60%, -3], [70%, -9],
                   [80%, -15], [90%, -21], [end, -26]]
      shin.r: {rotate_x: [[0, 25], [10%, 46], [20%, 63], [30%, 71], [40%, 68], [50%, 57],
                          [60%, 52], [70%, 43], [80%, 37], [90%, 33], [end, 25]]}
      foot.r:
        rotate_x: [[0, -12], [10%, -24], [20%, -32], [30%, -36], [40%, -35], [50%, -29],
                   [60%, -26], [70%, -22], [80%, -19], [90%, -17], [end, -12]]
        rotate_z: [[10%, 26], [20%, 19], [30%, 0], [70%, 0], [80%, 15], [90%, 21], [end, 26]]

  run_left:
    duration: 0.5
    loop: true
    events: *footsteps
    keys:
      hips: {move_y: [[0, -0.1], [10%, -0.13], [20%, -0.11], [30%, -0.06], [40%, -0.05],
                      [50%, -0.1], [60%, -0.13], [70%, -0.11], [80%, -0.06], [90%, -0.05],
                      [end, -0.1]]}
      spine: {rotate_z: -10}
      head: {rotate_y: 25}
      cape: {rotate_x: 15, rotate_z: [[0, -18], [25%, -28], [50%, -18], [75%, -28], [end, -18]]}
      upper_arm.l: {rotate_z: 12}
      upper_arm.r: {rotate_z: -12}
      thigh.l:
        rotate_x: [[0, -10], [10%, -29], [20%, -31], [30%, -23], [40%, -36], [50%, -51],
                   [60%, -56], [70%, -48], [80%, -31], [90%, -12], [end, -10]]
        rotate_z: [[0, 29], [10%, 20], [20%, 8], [30%, -4], [40%, -7], [50%, -3], [60%, 15],
                   [70%, 29], [80%, 32], [90%, 31], [end, 29]]
      shin.l: {rotate_x: [[0, 21], [10%, 58], [20%, 62], [30%, 46], [40%, 74], [50%, 104],
                          [60%, 115], [70%, 98], [80%, 62], [90%, 24], [end, 21]]}
      foot.l:
        rotate_x: [[0, -10], [10%, -30], [20%, -31], [30%, -23], [40%, -37], [50%, -53],
                   [60%, -59], [70%, -50], [80%, -32], [90%, -12], [end, -10]]
        rotate_z: [[0, -29], [10%, -20], [20%, 0], [50%, 0], [60%, -15], [70%, -29], [80%, -32],
                   [90%, -31], [end, -29]]
      thigh.r:
        rotate_x: [[0, -40], [10%, -53], [20%, -53], [30%, -43], [40%, -32], [50%, -30],
                   [60%, -33], [70%, -26], [80%, -3], [90%, -19], [end, -40]]
        rotate_z: [[0, -35], [10%, -28], [20%, -9], [30%, 3], [40%, 7], [50%, 4], [60%, -8],
                   [70%, -19], [80%, -27], [90%, -33], [end, -35]]
      shin.r: {rotate_x: [[0, 82], [10%, 108], [20%, 109], [30%, 87], [40%, 65], [50%, 60],
                          [60%, 68], [70%, 52], [80%, 6], [90%, 39], [end, 82]]}
      foot.r:
        rotate_x: [[0, -42], [10%, -55], [20%, -55], [30%, -44], [40%, -33], [50%, -31],
                   [60%, -34], [70%, -26], [80%, -3], [90%, -20], [end, -42]]
        rotate_z: [[0, 35], [10%, 28], [20%, 9], [30%, 0], [60%, 0], [70%, 19], [80%, 27],
                   [90%, 33], [end, 35]]

  crouch:
    duration: 2
    loop: true
    keys:
      hips: {move_y: -0.36, move_z: -0.08}
      spine: {rotate_x: 28}
      chest: {move_y: [[0, 0, ease-in-out], [50%, 0.012, ease-in-out], [end, 0]]}
      head: {rotate_x: -24}
      upper_arm.l: {rotate_x: -40}
      upper_arm.r: {rotate_x: -25}
      hand.r: {rotate_x: 15}
      thigh.l: {rotate_x: -82, rotate_z: 12}
      shin.l: {rotate_x: 106}
      foot.l: {rotate_x: -24, rotate_z: -12}
      thigh.r: {rotate_x: -54, rotate_z: -14}
      shin.r: {rotate_x: 124}
      foot.r: {rotate_x: -45, rotate_z: 14}
      toe.r: {rotate_x: -25}

  # The game carries him through the air from `takeoff` on; these clips add only a little lift.
  jump:
    duration: 0.4
    events: [{at: 9f, name: takeoff}]
    keys:
      hips:
        move_y: [[0, -0.04, ease-out], [5f, -0.2, ease-in], [11f, 0.1, ease-out], [24f, 0.4]]
        move_z: [[0, 0, ease-out], [5f, -0.04, ease-in], [11f, 0]]
      spine: {rotate_x: [[0, 0, ease-out], [5f, 22, ease-in], [11f, -4, ease-out], [24f, 8]]}
      head: {rotate_x: [[0, 0, ease-out], [5f, -15, ease-in], [11f, 0]]}
      cape: {rotate_x: [[5f, 0, ease-in], [11f, -5, ease-out], [24f, 30]]}
      upper_arm.l:
        rotate_x: [[0, 0, ease-out], [5f, 25, ease-in], [11f, -50, ease-out], [24f, -20]]
        rotate_z: [[11f, 0, ease-out], [24f, 40]]
      upper_arm.r:
        rotate_x: [[0, 0, ease-out], [5f, 25, ease-in], [11f, -50, ease-out], [24f, -20]]
        rotate_z: [[11f, 0, ease-out], [24f, -40]]
      hand.r: {rotate_x: [[5f, 0, ease-in], [11f, 30]]}
      thigh.l:
        rotate_x: [[0, -25, ease-out], [5f, -55, ease-in], [11f, -25, ease-out], [24f, -71]]
        rotate_z: [[0, 0, ease-out], [5f, 4, ease-in], [11f, 0]]
      shin.l: {rotate_x: [[0, 34, ease-out], [5f, 82, ease-in], [11f, 45, ease-out], [24f, 103]]}
      foot.l: {rotate_x: [[0, -9, ease-out], [5f, -27, ease-in], [11f, 20, ease-out], [24f, -17]]}
      thigh.r:
        rotate_x: [[0, -8, ease-out], [5f, -36, ease-in], [11f, -15, ease-out], [24f, -13]]
        rotate_z: [[0, 0, ease-out], [5f, -4, ease-in], [11f, 0]]
      shin.r: {rotate_x: [[0, 34, ease-out], [5f, 86, ease-in], [11f, 43, ease-out], [24f, 77]]}
      foot.r: {rotate_x: [[0, -25, ease-out], [5f, -50, ease-in], [11f, 11, ease-out], [24f, -19]]}

  fall:
    duration: 0.5
    loop: true
    keys:
      hips: {move_y: 0.25}
      spine: {rotate_x: 6}
      head: {rotate_x: 12}
      cape: {rotate_x: [[0, 75, ease-in-out], [50%, 90, ease-in-out], [end, 75]]}
      cape_tip: {rotate_x: [[0, 30, ease-in-out], [50%, 5, ease-in-out], [end, 30]]}
      upper_arm.l: {rotate_z: [[0, 55, ease-in-out], [50%, 68, ease-in-out], [end, 55]]}
      upper_arm.r: {rotate_z: [[0, -68, ease-in-out], [50%, -55, ease-in-out], [end, -68]]}
      hand.r: {rotate_x: 30}
      thigh.l: {rotate_x: -46}
      shin.l: {rotate_x: 67}
      foot.l: {rotate_x: -6}
      thigh.r: {rotate_x: -15}
      shin.r: {rotate_x: 56}
      foot.r: {rotate_x: -6}

  land:
    duration: 0.3
    keys:
      hips:
        move_y: [[0, -0.04, ease-out], [6f, -0.28, ease], [end, -0.04]]
        move_z: [[0, 0, ease-out], [6f, -0.06, ease], [end, 0]]
      spine: {rotate_x: [[0, 0, ease-out], [6f, 30, ease], [end, 0]]}
      head: {rotate_x: [[0, 0, ease-out], [6f, -15, ease], [end, 0]]}
      cape: {rotate_x: [[0, 0, ease-out], [6f, 25, ease], [end, 0]]}
      upper_arm.l: {rotate_z: [[0, 0, ease-out], [6f, 20, ease], [end, 0]]}
      upper_arm.r: {rotate_z: [[0, 0, ease-out], [6f, -20, ease], [end, 0]]}
      thigh.l:
        rotate_x: [[0, -25, ease-out], [6f, -68, ease], [end, -25]]
        rotate_z: [[0, 0, ease-out], [6f, 5, ease], [end, 0]]
      shin.l: {rotate_x: [[0, 34, ease-out], [6f, 98, ease], [end, 34]]}
      foot.l: {rotate_x: [[0, -9, ease-out], [6f, -30, ease], [end, -9]]}
      thigh.r:
        rotate_x: [[0, -8, ease-out], [6f, -46, ease], [end, -8]]
        rotate_z: [[0, 0, ease-out], [6f, -5, ease], [end, 0]]
      shin.r: {rotate_x: [[0, 34, ease-out], [6f, 103, ease], [end, 34]]}
      foot.r: {rotate_x: [[0, -25, ease-out], [6f, -58, ease], [end, -25]]}

  # A forward roll. The travel of `root` leaves the pose, and moves the actor.
  dodge:
    duration: 0.65
    root_motion: {axes: [z]}
    keys:
      root: {move_z: [[0, 0], [28f, 1.5, ease-out], [end, 1.7]]}
      hips:
        move_y: [[0, -0.04], [2f, -0.04], [8f, -0.24], [12f, 0.02], [15f, -0.13], [18f, -0.48],
                 [22f, -0.5], [27f, -0.66], [32f, -0.19], [34f, -0.08], [end, -0.04]]
        rotate_x: [[0, 0], [8f, 60], [28f, 335, ease-out], [34f, 360]]
      spine: {rotate_x: [[0, 0], [8f, 42], [28f, 42, ease], [end, 0]]}
      chest: {rotate_x: [[0, 0], [8f, 32], [28f, 32, ease], [end, 0]]}
      head: {rotate_x: [[0, 0], [8f, 30], [28f, 30, ease], [end, 0]]}
      cape: {rotate_x: [[0, 0], [8f, -6], [28f, -6, ease], [end, 0]]}
      upper_arm.l:
        rotate_x: [[0, 0], [8f, -50], [28f, -50, ease], [end, 0]]
        rotate_z: [[0, 0], [8f, 15], [28f, 15, ease], [end, 0]]
      upper_arm.r:
        rotate_x: [[0, 0], [8f, -30], [28f, -30, ease], [end, 0]]
        rotate_y: [[0, 0], [8f, -75], [28f, -75, ease], [end, 0]]
      hand.r: {rotate_x: [[0, 0], [8f, 35], [28f, 35, ease], [end, 0]]}
      thigh.l: {rotate_x: [[0, -25], [8f, -115], [28f, -115, ease], [end, -25]]}
      shin.l: {rotate_x: [[0, 34], [8f, 130], [28f, 130, ease], [end, 34]]}
      foot.l: {rotate_x: [[0, -9], [8f, 0], [28f, 0, ease], [end, -9]]}
      thigh.r: {rotate_x: [[0, -8], [8f, -115], [28f, -115, ease], [end, -8]]}
      shin.r: {rotate_x: [[0, 34], [8f, 130], [28f, 130, ease], [end, 34]]}
      foot.r: {rotate_x: [[0, -25], [8f, 0], [28f, 0, ease], [end, -25]]}

  # While `cancel` is open, the next attack or a dodge may cut in.
  slash:
    duration: 0.6
    events: [{at: 12f, name: cut, type: hit, socket: blade, data: {damage: 10}}]
    windows: {cancel: [18f, 33f]}
    keys:
      hips:
        move_y: [[0, -0.04, ease-out], [8f, -0.06, ease-in], [14f, -0.12],
                 [21f, -0.12, ease-in-out], [end, -0.04]]
        move_z: [[0, 0, ease-out], [8f, -0.03, ease-in], [14f, 0.1], [21f, 0.1, ease-in-out],
                 [end, 0]]
      spine: {rotate_x: [[8f, 0, ease-in], [14f, 12], [21f, 12, ease-in-out], [end, 0]]}
      chest: {rotate_y: [[0, 0, ease-out], [8f, -45, ease-in], [14f, 40], [21f, 40, ease-in-out],
                         [end, 0]]}
      head: {rotate_y: [[0, 0, ease-out], [8f, 35, ease-in], [14f, -30], [21f, -30, ease-in-out],
                        [end, 0]]}
      upper_arm.l: {rotate_x: [[8f, 0, ease-in], [14f, 25], [21f, 25, ease-in-out], [end, 0]]}
      upper_arm.r:
        rotate_x: [[0, 0, ease-out], [8f, -100, ease-in], [14f, -65], [21f, -65, ease-in-out],
                   [end, 0]]
        rotate_y: [[0, 0, ease-out], [8f, -70, ease-in], [14f, 30], [21f, 30, ease-in-out],
                   [end, 0]]
      forearm.r: {rotate_x: [[0, 0, ease-out], [8f, 10, ease-in], [14f, 45],
                             [21f, 45, ease-in-out], [end, 0]]}
      hand.r: {rotate_x: [[0, 0, ease-out], [8f, 40, ease-in], [14f, 65], [21f, 65, ease-in-out],
                          [end, 0]]}
      thigh.l: {rotate_x: [[0, -25, ease-out], [8f, -31, ease-in], [14f, -46],
                           [21f, -46, ease-in-out], [end, -25]]}
      shin.l: {rotate_x: [[0, 34, ease-out], [8f, 41, ease-in], [14f, 56], [21f, 56, ease-in-out],
                          [end, 34]]}
      foot.l: {rotate_x: [[0, -9, ease-out], [8f, -10, ease-in], [14f, -11],
                          [21f, -11, ease-in-out], [end, -9]]}
      thigh.r: {rotate_x: [[0, -8, ease-out], [8f, -16, ease-in], [14f, -14],
                           [21f, -14, ease-in-out], [end, -8]]}
      shin.r: {rotate_x: [[0, 34, ease-out], [8f, 45, ease-in], [14f, 66], [21f, 66, ease-in-out],
                          [end, 34]]}
      foot.r: {rotate_x: [[0, -25, ease-out], [8f, -29, ease-in], [14f, -33],
                          [21f, -33, ease-in-out], [end, -25]]}
      toe.r: {rotate_x: [[8f, 0, ease-in], [14f, -20], [21f, -20, ease-in-out], [end, 0]]}

  backslash:
    duration: 0.6
    events: [{at: 11f, name: cut, type: hit, socket: blade, data: {damage: 12}}]
    windows: {cancel: [18f, 33f]}
    keys:
      hips:
        move_y: [[0, -0.04, ease-out], [7f, -0.06, ease-in], [13f, -0.12],
                 [21f, -0.12, ease-in-out], [end, -0.04]]
        move_z: [[0, 0, ease-out], [7f, -0.03, ease-in], [13f, 0.1], [21f, 0.1, ease-in-out],
                 [end, 0]]
      spine: {rotate_x: [[7f, 0, ease-in], [13f, 8], [21f, 8, ease-in-out], [end, 0]]}
      chest: {rotate_y: [[0, 0, ease-out], [7f, 45, ease-in], [13f, -40], [21f, -40, ease-in-out],
                         [end, 0]]}
      head: {rotate_y: [[0, 0, ease-out], [7f, -35, ease-in], [13f, 30], [21f, 30, ease-in-out],
                        [end, 0]]}
      upper_arm.l: {rotate_x: [[0, 0, ease-out], [7f, 25, ease-in], [13f, 0]]}
      upper_arm.r:
        rotate_x: [[0, 0, ease-out], [7f, -65, ease-in], [13f, -95], [21f, -95, ease-in-out],
                   [end, 0]]
        rotate_y: [[0, 0, ease-out], [7f, 45, ease-in], [13f, -55], [21f, -55, ease-in-out],
                   [end, 0]]
      forearm.r: {rotate_x: [[0, 0, ease-out], [7f, 10, ease-in], [13f, 45],
                             [21f, 45, ease-in-out], [end, 0]]}
      hand.r: {rotate_x: [[0, 0, ease-out], [7f, 50, ease-in], [13f, 65], [21f, 65, ease-in-out],
                          [end, 0]]}
      thigh.l: {rotate_x: [[0, -25, ease-out], [7f, -31, ease-in], [13f, -46],
                           [21f, -46, ease-in-out], [end, -25]]}
      shin.l: {rotate_x: [[0, 34, ease-out], [7f, 41, ease-in], [13f, 56], [21f, 56, ease-in-out],
                          [end, 34]]}
      foot.l: {rotate_x: [[0, -9, ease-out], [7f, -10, ease-in], [13f, -11],
                          [21f, -11, ease-in-out], [end, -9]]}
      thigh.r: {rotate_x: [[0, -8, ease-out], [7f, -16, ease-in], [13f, -14],
                           [21f, -14, ease-in-out], [end, -8]]}
      shin.r: {rotate_x: [[0, 34, ease-out], [7f, 45, ease-in], [13f, 66], [21f, 66, ease-in-out],
                          [end, 34]]}
      foot.r: {rotate_x: [[0, -25, ease-out], [7f, -29, ease-in], [13f, -33],
                          [21f, -33, ease-in-out], [end, -25]]}
      toe.r: {rotate_x: [[7f, 0, ease-in], [13f, -20], [21f, -20, ease-in-out], [end, 0]]}

  thrust:
    duration: 0.75
    events: [{at: 16f, name: stab, type: hit, socket: blade, data: {damage: 20}}]
    windows: {cancel: [30f, 42f]}
    keys:
      hips:
        move_y: [[0, -0.04, ease-out], [11f, -0.06, ease-in], [16f, -0.17],
                 [28f, -0.17, ease-in-out], [end, -0.04]]
        move_z: [[0, 0, ease-out], [11f, -0.03, ease-in], [16f, 0.2], [28f, 0.2, ease-in-out],
                 [end, 0]]
      spine: {rotate_x: [[11f, 0, ease-in], [16f, 18], [28f, 18, ease-in-out], [end, 0]]}
      chest: {rotate_y: [[0, 0, ease-out], [11f, -45, ease-in], [16f, 35], [28f, 35, ease-in-out],
                         [end, 0]]}
      head:
        rotate_x: [[11f, 0, ease-in], [16f, -12], [28f, -12, ease-in-out], [end, 0]]
        rotate_y: [[0, 0, ease-out], [11f, 40, ease-in], [16f, -30], [28f, -30, ease-in-out],
                   [end, 0]]
      upper_arm.l: {rotate_x: [[0, 0, ease-out], [11f, -30, ease-in], [16f, 45],
                               [28f, 45, ease-in-out], [end, 0]]}
      shoulder.r: {rotate_y: [[11f, 0, ease-in], [16f, 15], [28f, 15, ease-in-out], [end, 0]]}
      upper_arm.r:
        rotate_x: [[0, 0, ease-out], [11f, 45, ease-in], [16f, -100], [28f, -100, ease-in-out],
                   [end, 0]]
        rotate_y: [[11f, 0, ease-in], [16f, -38], [28f, -38, ease-in-out], [end, 0]]
      forearm.r: {rotate_x: [[0, 0, ease-out], [11f, -45, ease-in], [16f, 55],
                             [28f, 55, ease-in-out], [end, 0]]}
      hand.r: {rotate_x: [[0, 0, ease-out], [11f, 60, ease-in], [16f, 80], [28f, 80, ease-in-out],
                          [end, 0]]}
      thigh.l:
        rotate_x: [[0, -25, ease-out], [11f, -31, ease-in], [16f, -48], [28f, -48, ease-in-out],
                   [end, -25]]
        rotate_z: [[11f, 0, ease-in], [16f, 4], [28f, 4, ease-in-out], [end, 0]]
      shin.l: {rotate_x: [[0, 34, ease-out], [11f, 41, ease-in], [16f, 77], [28f, 77, ease-in-out],
                          [end, 34]]}
      foot.l: {rotate_x: [[0, -9, ease-out], [11f, -10, ease-in], [16f, -29],
                          [28f, -29, ease-in-out], [end, -9]]}
      thigh.r:
        rotate_x: [[0, -8, ease-out], [11f, -16, ease-in], [16f, -4], [28f, -4, ease-in-out],
                   [end, -8]]
        rotate_z: [[11f, 0, ease-in], [16f, -4], [28f, -4, ease-in-out], [end, 0]]
      shin.r: {rotate_x: [[0, 34, ease-out], [11f, 45, ease-in], [16f, 68], [28f, 68, ease-in-out],
                          [end, 34]]}
      foot.r: {rotate_x: [[0, -25, ease-out], [11f, -29, ease-in], [16f, -44],
                          [28f, -44, ease-in-out], [end, -25]]}
      toe.r: {rotate_x: [[11f, 0, ease-in], [16f, -20], [28f, -20, ease-in-out], [end, 0]]}

  smash:
    duration: 1.1
    events: [{at: 30f, name: crush, type: hit, socket: blade, data: {damage: 35}}]
    windows: {cancel: [46f, 63f]}
    keys:
      hips:
        move_y: [[0, -0.04, ease-out], [24f, -0.06, ease-in], [31f, -0.26],
                 [44f, -0.26, ease-in-out], [end, -0.04]]
        move_z: [[0, 0, ease-out], [24f, -0.03, ease-in], [31f, 0.14], [44f, 0.14, ease-in-out],
                 [end, 0]]
      spine: {rotate_x: [[0, 0, ease-out], [24f, -16, ease-in], [31f, 38], [44f, 38, ease-in-out],
                         [end, 0]]}
      chest: {rotate_y: [[0, 0, ease-out], [24f, -20, ease-in], [31f, 18], [44f, 18, ease-in-out],
                         [end, 0]]}
      head: {rotate_x: [[0, 0, ease-out], [24f, 8, ease-in], [31f, -25], [44f, -25, ease-in-out],
                        [end, 0]]}
      cape: {rotate_x: [[24f, 0, ease-in], [31f, 25], [44f, 25, ease-in-out], [end, 0]]}
      upper_arm.l: {rotate_x: [[0, 0, ease-out], [24f, -40, ease-in], [31f, 35],
                               [44f, 35, ease-in-out], [end, 0]]}
      upper_arm.r:
        rotate_x: [[0, 0, ease-out], [24f, -165, ease-in], [31f, -75], [44f, -75, ease-in-out],
                   [end, 0]]
        rotate_z: [[0, 0, ease-out], [24f, 36, ease-in], [31f, 0]]
      forearm.r: {rotate_x: [[0, 0, ease-out], [24f, 10, ease-in], [31f, 45],
                             [44f, 45, ease-in-out], [end, 0]]}
      hand.r: {rotate_x: [[0, 0, ease-out], [24f, 15, ease-in], [31f, 55], [44f, 55, ease-in-out],
                          [end, 0]]}
      thigh.l:
        rotate_x: [[0, -25, ease-out], [24f, -31, ease-in], [31f, -65], [44f, -65, ease-in-out],
                   [end, -25]]
        rotate_z: [[24f, 0, ease-in], [31f, 5], [44f, 5, ease-in-out], [end, 0]]
      shin.l: {rotate_x: [[0, 34, ease-out], [24f, 41, ease-in], [31f, 94], [44f, 94, ease-in-out],
                          [end, 34]]}
      foot.l: {rotate_x: [[0, -9, ease-out], [24f, -10, ease-in], [31f, -29],
                          [44f, -29, ease-in-out], [end, -9]]}
      thigh.r:
        rotate_x: [[0, -8, ease-out], [24f, -16, ease-in], [31f, -17], [44f, -17, ease-in-out],
                   [end, -8]]
        rotate_z: [[24f, 0, ease-in], [31f, -5], [44f, -5, ease-in-out], [end, 0]]
      shin.r: {rotate_x: [[0, 34, ease-out], [24f, 45, ease-in], [31f, 94], [44f, 94, ease-in-out],
                          [end, 34]]}
      foot.r: {rotate_x: [[0, -25, ease-out], [24f, -29, ease-in], [31f, -56],
                          [44f, -56, ease-in-out], [end, -25]]}
      toe.r: {rotate_x: [[24f, 0, ease-in], [31f, -20], [44f, -20, ease-in-out], [end, 0]]}

  # The combat layer adds these three to the pose below it.
  block:
    duration: 1
    loop: true
    additive: rest
    keys:
      spine: {rotate_x: 8}
      head: {rotate_x: 4}
      shoulder.l: {move_z: 0.04, rotate_y: -22}
      upper_arm.l: {rotate_x: -78, rotate_y: -46}
      forearm.l: {rotate_x: 8}
      upper_arm.r: {rotate_x: 22}

  hit:
    duration: 0.35
    additive: rest
    keys:
      spine: {rotate_x: [[0, 0, ease-out], [4f, -14, ease-in-out], [end, 0]]}
      chest: {rotate_y: [[0, 0, ease-out], [4f, -10, ease-in-out], [end, 0]]}
      head: {rotate_x: [[0, 0, ease-out], [4f, -18, ease-in-out], [end, 0]]}
      upper_arm.l: {rotate_z: [[0, 0, ease-out], [4f, 15, ease-in-out], [end, 0]]}
      upper_arm.r: {rotate_z: [[0, 0, ease-out], [4f, -15, ease-in-out], [end, 0]]}

  stagger:
    duration: 0.8
    additive: rest
    keys:
      spine:
        rotate_x: [[0, 0, ease-out], [7f, -28, ease-in-out], [26f, 24, ease-in-out], [end, 0]]
        rotate_z: [[0, 0, ease-out], [7f, 8, ease-in-out], [26f, -10, ease-in-out], [end, 0]]
      head: {rotate_x: [[0, 0, ease-out], [7f, -22, ease-in-out], [26f, 20, ease-in-out], [end, 0]]}
      upper_arm.l:
        rotate_x: [[0, 0, ease-out], [7f, -35, ease-in-out], [26f, 0]]
        rotate_z: [[0, 0, ease-out], [7f, 55, ease-in-out], [26f, 15, ease-in-out], [end, 0]]
      upper_arm.r:
        rotate_x: [[0, 0, ease-out], [7f, -35, ease-in-out], [26f, 0]]
        rotate_z: [[0, 0, ease-out], [7f, -55, ease-in-out], [26f, -15, ease-in-out], [end, 0]]

  # The aim offset's poses. The whole upper body turns, so the sword and the gaze agree.
  aim_ahead: &aim {duration: 1, loop: true, additive: rest}
  aim_left: {<<: *aim, keys: {spine: {rotate_y: 60}}}
  aim_up: {<<: *aim, keys: {chest: &up {rotate_x: -20}, head: *up}}
  aim_down: {<<: *aim, keys: {chest: &down {rotate_x: 20}, head: *down}}
  aim_up_left: {<<: *aim, keys: {spine: {rotate_y: 60}, chest: *up, head: *up}}
  aim_down_left: {<<: *aim, keys: {spine: {rotate_y: 60}, chest: *down, head: *down}}

  # The face layer's clips key the morphs.
  blink: {duration: 2.5, curves: {eyes_shut: [[2, 0], [2.06, 1], [2.18, 0]]}}
  grin: {duration: 2, curves: {smile: [[0, 0, ease], [0.3, 1], [1.6, 1, ease], [2, 0]]}}
  fierce: {duration: 1, loop: true, curves: {frown: 1, mouth_open: 0.8, eyes_shut: 0.25}}
  wince: {duration: 1, loop: true, curves: {frown: 0.6, mouth_open: 0.5, eyes_shut: 1}}
