# A masked wrestler for a 2D fighting game. He stands in the XY plane, faces +X and is seen from +Z.
#   sinew render wrestler.yaml --script wrestler.script --yaw 0 --pitch 6 --still -o wrestler.gif
sinew: 1
name: CombatStateMachine

inputs:
  attack: trigger
  hit: trigger
  signature: trigger
  finisher: trigger
  entrance: trigger
  victory: trigger
  defeat: trigger
  isBlocking: false
  health: {type: number, default: 100, min: 0, max: 100}     # the lower, the harder the stagger
  angerMeter: {type: number, default: 0, min: 0, max: 100}   # the higher, the tenser the body

layers:
  - name: base
    states:
      idle: idle
      attack_windup: attack_windup
      attack_strike: attack_strike
      attack_recover: attack_recover
      hit_react: hit_react
      block: block
      block_release: block_release
      signature_windup: signature_windup
      finisher_windup: finisher_windup
      entrance: entrance
      victory: {play: victory, terminal: true}
      defeat: {play: defeat, terminal: true}
    # The first that holds is taken. Each fade is over by its clip's first key pose, and a clip that
    # begins where the last one ended needs none.
    transitions:
      - {from: any, to: defeat, when: defeat, fade: 8f}
      - {from: any, to: victory, when: victory, fade: 12f, ease: ease-in-out}
      - {from: any, to: hit_react, when: hit and not isBlocking, restart: true,
         fade: 4f, via: inertia}
      - {from: idle, to: attack_windup, when: attack, fade: 4f}
      - {from: idle, to: block, when: isBlocking, fade: 4f}
      - {from: idle, to: signature_windup, when: signature, fade: 4f}
      - {from: idle, to: finisher_windup, when: finisher, fade: 4f}
      - {from: idle, to: entrance, when: entrance}
      - {from: attack_windup, to: attack_strike, at: end}
      - {from: attack_strike, to: attack_recover, at: end}
      - {from: block, to: block_release, when: not isBlocking, fade: 4f}
      - {from: [attack_recover, hit_react, block_release], to: idle, at: end}
      - {from: [signature_windup, finisher_windup, entrance], to: idle, at: end}

  # These two add nothing at full health and no anger. Rive cannot add poses, so a .riv goes without.
  - name: stagger
    mode: additive
    optional: true
    states:
      steady: none
      reeling:
        blend: health
        points: [{at: 0, play: stagger_hard}, {at: 100, play: stagger_none}]
    transitions:
      - {from: any, to: reeling, when: hit and not isBlocking and base.hit_react, restart: true,
         fade: 4f}
      - {from: reeling, to: steady, when: not base.hit_react, fade: 4f}

  - name: anger
    mode: additive
    optional: true
    states:
      fighting:
        blend: angerMeter
        points: [{at: 0, play: anger_none}, {at: 100, play: anger_full}]
      spent: {play: none, terminal: true}
    transitions:
      - {from: fighting, to: spent, when: base.defeat or base.victory, fade: 0.3}

sockets:
  fist: {joint: Hand_R}

# The rest pose is the guard. Belt, Ribs and Face only carry shapes, and turn them to the camera.
rig:
  - {name: Root}
  - {name: Hips,       parent: Root,       at: [0, 0.83, 0]}
  - {name: Belt,       parent: Hips,       rotate: [0, 55, 0]}
  - {name: Spine1,     parent: Hips,       at: [0, 0.1, 0]}
  - {name: Chest,      parent: Spine1,     at: [0, 0.2, 0]}
  - {name: Ribs,       parent: Chest,      rotate: [0, 55, 0]}
  - {name: Head,       parent: Chest,      at: [0.05, 0.33, 0.02]}
  - {name: Face,       parent: Head,       at: [0.02, 0.15, 0], rotate: [0, 42, 0]}
  - {name: Brows,      parent: Face,       at: [0, 0.058, 0.15]}
  - {name: Mouth,      parent: Face,       at: [0, -0.088, 0.158]}
  - {name: UpperArm_L, parent: Chest,      at: [0.19, 0.19, -0.27], rotate: [0, 0, 32]}
  - {name: LowerArm_L, parent: UpperArm_L, at: [0, -0.31, 0], rotate: [0, 0, 118]}
  - {name: Hand_L,     parent: LowerArm_L, at: [0, -0.28, 0]}
  - {name: UpperArm_R, parent: Chest,      at: [-0.19, 0.19, 0.31], rotate: [0, 0, 50]}
  - {name: LowerArm_R, parent: UpperArm_R, at: [0, -0.31, 0], rotate: [0, 0, 80]}
  - {name: Hand_R,     parent: LowerArm_R, at: [0, -0.28, 0]}
  - {name: UpperLeg_L, parent: Hips,       at: [0.06, -0.05, -0.12], rotate: [0, 0, 40]}
  - {name: LowerLeg_L, parent: UpperLeg_L, at: [0, -0.4, 0], rotate: [0, 0, -49]}
  - {name: Foot_L,     parent: LowerLeg_L, at: [0, -0.38, 0], rotate: [0, 0, 9]}
  - {name: UpperLeg_R, parent: Hips,       at: [-0.06, -0.05, 0.12], rotate: [0, 0, 6]}
  - {name: LowerLeg_R, parent: UpperLeg_R, at: [0, -0.4, 0], rotate: [0, 0, -48]}
  - {name: Foot_R,     parent: LowerLeg_R, at: [0, -0.38, 0], rotate: [0, 0, 42]}

palette: {skin: "#d9925f", red: "#d8283a", blue: "#1f5fd0", gold: "#ffc531", white: "#fbf6ec",
          black: "#1c1a24"}

body:
  - {joint: Face, ellipsoid: [0.15, 0.18, 0.165], color: blue}
  - {joint: Face, ellipsoid: [0.12, 0.095, 0.125], at: [0, -0.095, 0.025], color: blue}
  - {joint: Face, ellipsoid: [0.025, 0.13, 0.16], at: [0, 0.09, 0], color: gold}
  - {joint: Face, ellipsoid: [0.072, 0.045, 0.03], at: [0.072, 0.025, 0.125], rotate: [0, 30, 22],
     color: gold, mirror: true}
  - {joint: Face, ellipsoid: [0.036, 0.024, 0.016], at: [0.064, 0.018, 0.15], rotate: [0, 26, 10],
     color: white, mirror: true}
  - {joint: Face, ellipsoid: 0.014, at: [0.06, 0.018, 0.161], color: black, mirror: true}
  - {joint: Face, ellipsoid: [0.024, 0.03, 0.03], at: [0, -0.02, 0.162], color: blue}
  - {joint: Face, ellipsoid: [0.075, 0.06, 0.045], at: [0, -0.095, 0.12], color: skin}
  - {joint: Brows, capsule: 0.011, at: [0.028, -0.016, 0.016], to: [0.1, 0.004, -0.012],
     color: black, mirror: true}
  - {joint: Mouth, ellipsoid: [0.045, 0.013, 0.016], color: black}
  - {joint: Chest, capsule: [0.13, 0.1], at: [0, 0.22, 0], to: Head, color: skin}
  - {joint: Ribs, ellipsoid: [0.33, 0.25, 0.23], at: [0, 0.09, 0], color: skin}
  - {joint: Ribs, ellipsoid: [0.15, 0.115, 0.1], at: [0.125, 0.12, 0.16], color: skin, mirror: true}
  - {joint: Spine1, capsule: [0.195, 0.22], at: [0, 0.03, 0], to: Chest, color: skin}
  - {joint: Belt, ellipsoid: [0.245, 0.17, 0.2], at: [0, -0.02, 0], color: red}
  - {joint: Belt, ellipsoid: [0.26, 0.085, 0.235], at: [0, 0.085, 0], color: black}
  - {joint: Belt, ellipsoid: [0.12, 0.095, 0.035], at: [0, 0.085, 0.22], color: gold}
  - {joint: Belt, ellipsoid: [0.04, 0.04, 0.02], at: [0, 0.085, 0.248], color: red}
  - {joint: Belt, ellipsoid: [0.05, 0.045, 0.02], at: [0.19, 0.085, 0.155], rotate: [0, 48, 0],
     color: gold, mirror: true}
  # `mirror` adds each of these to the right side too.
  - {joint: UpperArm_L, ellipsoid: 0.135, color: skin, mirror: true}
  - {joint: UpperArm_L, ellipsoid: [0.115, 0.17, 0.105], at: [0, -0.16, 0], color: skin,
     mirror: true}
  - {joint: LowerArm_L, capsule: [0.092, 0.066], to: Hand_L, color: skin, mirror: true}
  - {joint: LowerArm_L, box: [0.155, 0.09, 0.155], round: 0.04, at: [0, -0.225, 0], color: white,
     mirror: true}
  - {joint: Hand_L, box: [0.17, 0.16, 0.15], round: 0.055, at: [0, -0.07, 0], color: skin,
     mirror: true}
  - {joint: UpperLeg_L, capsule: [0.135, 0.095], at: [0, -0.04, 0], to: LowerLeg_L, color: skin,
     mirror: true}
  - {joint: UpperLeg_L, ellipsoid: 0.15, at: [0, -0.02, 0], color: red, mirror: true}
  - {joint: LowerLeg_L, ellipsoid: 0.108, color: black, mirror: true}
  - {joint: LowerLeg_L, capsule: [0.1, 0.075], at: [0, -0.15, 0], to: Foot_L, color: blue,
     mirror: true}
  - {joint: LowerLeg_L, ellipsoid: [0.112, 0.035, 0.112], at: [0, -0.12, 0], color: gold,
     mirror: true}
  - &boot {joint: Foot_L, box: [0.3, 0.12, 0.16], round: 0.055, at: [0.06, -0.03, 0], color: blue}
  - &sole {joint: Foot_L, box: [0.31, 0.04, 0.17], round: 0.02, at: [0.06, -0.08, 0], color: white}
  - {<<: *boot, joint: Foot_R}
  - {<<: *sole, joint: Foot_R}

# A key is [time, value, easing to the next key], and `4f` is four sixtieths of a second. Values are
# offsets from the guard. A positive `rotate_z` is anticlockwise on the screen: it swings a limb
# forward, and leans the body back.
clips:
  idle:
    duration: 3
    loop: true
    keys:
      Root:
        move_x: [[0, 0, ease-in-out], [25%, 0.03, ease-in-out], [50%, 0, ease-in-out],
                 [75%, -0.03, ease-in-out], [end, 0]]
        move_y: [[0, 0, ease-in-out], [50%, 0.03, ease-in-out], [end, 0]]
      Chest: {move_y: [[0, 0, ease-in-out], [50%, -0.02, ease-in-out], [end, 0]]}
      Head: {rotate_z: [[0, 0, ease-in-out], [25%, -1, ease-in-out], [50%, 0, ease-in-out],
                        [75%, 1, ease-in-out], [end, 0]]}
      LowerArm_L: {rotate_z: [[0, 0, ease-in-out], [50%, -3, ease-in-out], [end, 0]]}
      UpperLeg_L: {rotate_z: [[0, 0, ease-in-out], [25%, -3, ease-in-out], [50%, -6, ease-in-out],
                              [75%, -2, ease-in-out], [end, 0]]}
      LowerLeg_L: {rotate_z: [[0, 0, ease-in-out], [25%, 2, ease-in-out], [50%, 11, ease-in-out],
                              [75%, 9, ease-in-out], [end, 0]]}
      Foot_L: {rotate_z: [[0, 0, ease-in-out], [25%, 1, ease-in-out], [50%, -5, ease-in-out],
                          [75%, -7, ease-in-out], [end, 0]]}
      UpperLeg_R: {rotate_z: [[0, 0, ease-in-out], [25%, -6, ease-in-out], [50%, -5, ease-in-out],
                              [75%, 2, ease-in-out], [end, 0]]}
      LowerLeg_R: {rotate_z: [[0, 0, ease-in-out], [25%, 9, ease-in-out], [50%, 11, ease-in-out],
                              [75%, 2, ease-in-out], [end, 0]]}
      Foot_R: {rotate_z: [[0, 0, ease-in-out], [25%, -3, ease-in-out], [50%, -7, ease-in-out],
                          [75%, -4, ease-in-out], [end, 0]]}

  attack_windup:
    duration: 0.3
    keys:
      Hips: {move_x: [[0, 0, ease-out], [6f, -0.05]]}
      Spine1: {rotate_z: [[0, 0, ease-out], [6f, 8]]}
      UpperArm_L: {rotate_z: [[0, 0, ease-out], [6f, 25]]}
      LowerArm_L: {rotate_z: [[0, 0, ease-out], [6f, -45]]}
      UpperArm_R: {move_x: [[0, 0, ease-out], [6f, -0.08]], rotate_z: [[0, 0, ease-out], [6f, -40]]}
      LowerArm_R: {rotate_z: [[0, 0, ease-out], [6f, 20]]}
      UpperLeg_L: {rotate_z: [[0, 0, ease-out], [6f, 1]]}
      LowerLeg_L: {rotate_z: [[0, 0, ease-out], [6f, 5]]}
      Foot_L: {rotate_z: [[0, 0, ease-out], [6f, -7]]}
      UpperLeg_R: {rotate_z: [[0, 0, ease-out], [6f, 6]]}
      LowerLeg_R: {rotate_z: [[0, 0, ease-out], [6f, -5]]}
      Foot_R: {rotate_z: [[0, 0, ease-out], [6f, -2]]}

  attack_strike:
    duration: 0.2
    events: [{at: 4f, name: impact, type: hit, socket: fist}]
    keys:
      Root: {move_x: [[0, 0, ease-in], [4f, 0.2]]}
      Hips: {move_x: [[0, -0.05, ease-in], [4f, 0]], move_y: [[0, 0, ease-in], [4f, -0.06]]}
      Spine1: {rotate_z: [[0, 8, ease-in], [4f, -15, ease-out], [12f, -13]]}
      Head: {move_y: [[0, 0, ease-in], [4f, 0.03]], rotate_z: [[0, 0, ease-in], [4f, 10]]}
      Mouth: {scale_y: [[0, 1, ease-in], [4f, 2]]}
      UpperArm_L: {move_x: [[0, 0, ease-in], [4f, -0.18]], rotate_z: [[0, 25, ease-in], [4f, -45]]}
      LowerArm_L: {rotate_z: [[0, -45, ease-in], [4f, 0]]}
      UpperArm_R:
        move_x: [[0, -0.08, ease-in], [4f, 0.27, ease-out], [12f, 0.24]]
        move_y: [[0, 0, ease-in], [4f, -0.06]]
        rotate_z: [[0, -40, ease-in], [4f, 30, ease-out], [12f, 27]]
      LowerArm_R: {rotate_z: [[0, 20, ease-in], [4f, -40, ease-out], [12f, -36]]}
      UpperLeg_L: {rotate_z: [[0, 1, ease-in], [4f, 9]]}
      LowerLeg_L: {rotate_z: [[0, 5, ease-in], [4f, -19]]}
      Foot_L: {rotate_z: [[0, -7, ease-in], [4f, 10]]}
      UpperLeg_R: {rotate_z: [[0, 6, ease-in], [4f, -22]]}
      LowerLeg_R: {rotate_z: [[0, -5, ease-in], [4f, 13]]}
      Foot_R: {rotate_z: [[0, -2, ease-in], [4f, 10]]}

  attack_recover:
    duration: 0.3
    keys:
      Root: {move_x: [[0, 0.2, ease-out], [18f, 0]]}
      Hips: {move_y: [[0, -0.06, ease-out], [18f, 0]]}
      Spine1: {rotate_z: [[0, -13, ease-out], [18f, 0]]}
      Head: {move_y: [[0, 0.03, ease-out], [18f, 0]], rotate_z: [[0, 10, ease-out], [18f, 0]]}
      Mouth: {scale_y: [[0, 2, ease-out], [18f, 1]]}
      UpperArm_L:
        move_x: [[0, -0.18, ease-out], [18f, 0]]
        rotate_z: [[0, -45, ease-out], [18f, 0]]
      UpperArm_R:
        move_x: [[0, 0.24, ease-out], [18f, 0]]
        move_y: [[0, -0.06, ease-out], [18f, 0]]
        rotate_z: [[0, 27, ease-out], [18f, 0]]
      LowerArm_R: {rotate_z: [[0, -36, ease-out], [18f, 0]]}
      UpperLeg_L: {rotate_z: [[0, 9, ease-out], [18f, 0]]}
      LowerLeg_L: {rotate_z: [[0, -19, ease-out], [18f, 0]]}
      Foot_L: {rotate_z: [[0, 10, ease-out], [18f, 0]]}
      UpperLeg_R: {rotate_z: [[0, -22, ease-out], [18f, 0]]}
      LowerLeg_R: {rotate_z: [[0, 13, ease-out], [18f, 0]]}
      Foot_R: {rotate_z: [[0, 10, ease-out], [18f, 0]]}

  hit_react:
    duration: 0.4
    events: [{at: 0, name: flash, type: effect}]   # the game tints him red
    keys:
      Root: {move_x: [[0, 0, ease-out], [4f, -0.15, ease-out], [14f, -0.25, ease-in-out], [24f, 0]]}
      Hips: {move_y: [[4f, 0, ease-out], [14f, -0.04, ease-in-out], [24f, 0]]}
      Spine1: {rotate_z: [[0, 0, ease-out], [4f, 15, ease-out], [14f, 8, ease-in-out], [24f, 0]]}
      Head: {rotate_z: [[0, 0, ease-out], [4f, 25, ease-out], [14f, 10, ease-in-out], [24f, 0]]}
      Mouth: {scale_y: [[0, 1, ease-out], [4f, 2.4], [14f, 2.4, ease-in-out], [24f, 1]]}
      UpperArm_L: {rotate_z: [[0, 0, ease-out], [4f, -20, ease-out], [14f, -12, ease-in-out],
                              [24f, 0]]}
      UpperArm_R: {rotate_z: [[0, 0, ease-out], [4f, -20, ease-out], [14f, -12, ease-in-out],
                              [24f, 0]]}
      UpperLeg_L: {rotate_z: [[0, 0, ease-out], [4f, 9], [14f, 9, ease-in-out], [24f, 0]]}
      LowerLeg_L: {rotate_z: [[4f, 0, ease-out], [14f, 8, ease-in-out], [24f, 0]]}
      Foot_L: {rotate_z: [[0, 0, ease-out], [4f, 10, ease-out], [14f, -16, ease-in-out], [24f, 0]]}
      UpperLeg_R: {rotate_z: [[0, 0, ease-out], [4f, 10, ease-out], [14f, 17, ease-in-out],
                              [24f, 0]]}
      LowerLeg_R: {rotate_z: [[0, 0, ease-out], [4f, -7, ease-out], [14f, -19, ease-in-out],
                              [24f, 0]]}
      Foot_R: {rotate_z: [[0, 0, ease-out], [4f, -3, ease-out], [14f, 2, ease-in-out], [24f, 0]]}

  block:
    duration: 0.3
    keys:
      Hips: {move_x: [[0, 0, ease-out], [12f, -0.04]], move_y: [[0, 0, ease-out], [12f, -0.07]]}
      Spine1: {move_y: [[0, 0, ease-out], [12f, -0.04]]}
      Head: {move_y: [[0, 0, ease-out], [12f, -0.04]], rotate_z: [[0, 0, ease-out], [12f, 5]]}
      UpperArm_L:
        move_x: [[0, 0, ease-out], [12f, -0.04]]
        rotate_z: [[0, 0, ease-out], [12f, 60]]
      LowerArm_L: {rotate_z: [[0, 0, ease-out], [12f, -45]]}
      Hand_L: {rotate_z: [[0, 0, ease-out], [12f, 15]]}
      UpperArm_R: {move_x: [[0, 0, ease-out], [12f, 0.08]], rotate_z: [[0, 0, ease-out], [12f, 60]]}
      LowerArm_R: {rotate_z: [[0, 0, ease-out], [12f, -45]]}
      Hand_R: {rotate_z: [[0, 0, ease-out], [12f, 35]]}
      UpperLeg_L: {rotate_z: [[0, 0, ease-out], [12f, 13]]}
      LowerLeg_L: {rotate_z: [[0, 0, ease-out], [12f, -17]]}
      Foot_L: {rotate_z: [[0, 0, ease-out], [12f, 3]]}
      UpperLeg_R: {rotate_z: [[0, 0, ease-out], [12f, 13]]}
      LowerLeg_R: {rotate_z: [[0, 0, ease-out], [12f, -23]]}
      Foot_R: {rotate_z: [[0, 0, ease-out], [12f, 10]]}

  block_release:
    duration: 0.2
    keys:
      Hips:
        move_x: [[0, -0.04, ease-in-out], [12f, 0]]
        move_y: [[0, -0.07, ease-in-out], [12f, 0]]
      Spine1: {move_y: [[0, -0.04, ease-in-out], [12f, 0]]}
      Head: {move_y: [[0, -0.04, ease-in-out], [12f, 0]], rotate_z: [[0, 5, ease-in-out], [12f, 0]]}
      UpperArm_L:
        move_x: [[0, -0.04, ease-in-out], [12f, 0]]
        rotate_z: [[0, 60, ease-in-out], [12f, 0]]
      LowerArm_L: {rotate_z: [[0, -45, ease-in-out], [12f, 0]]}
      Hand_L: {rotate_z: [[0, 15, ease-in-out], [12f, 0]]}
      UpperArm_R:
        move_x: [[0, 0.08, ease-in-out], [12f, 0]]
        rotate_z: [[0, 60, ease-in-out], [12f, 0]]
      LowerArm_R: {rotate_z: [[0, -45, ease-in-out], [12f, 0]]}
      Hand_R: {rotate_z: [[0, 35, ease-in-out], [12f, 0]]}
      UpperLeg_L: {rotate_z: [[0, 13, ease-in-out], [12f, 0]]}
      LowerLeg_L: {rotate_z: [[0, -17, ease-in-out], [12f, 0]]}
      Foot_L: {rotate_z: [[0, 3, ease-in-out], [12f, 0]]}
      UpperLeg_R: {rotate_z: [[0, 13, ease-in-out], [12f, 0]]}
      LowerLeg_R: {rotate_z: [[0, -23, ease-in-out], [12f, 0]]}
      Foot_R: {rotate_z: [[0, 10, ease-in-out], [12f, 0]]}

  # He drops low, and draws his arm back for a lariat.
  signature_windup:
    duration: 0.5
    keys:
      Hips:
        move_x: [[0, 0, ease-out], [9f, -0.08], [22f, -0.08, ease-in-out], [30f, 0]]
        move_y: [[0, 0, ease-out], [9f, -0.2], [22f, -0.2, ease-in-out], [30f, 0]]
      Spine1: {rotate_z: [[0, 0, ease-out], [9f, -28], [22f, -28, ease-in-out], [30f, 0]]}
      Head: {rotate_z: [[0, 0, ease-out], [9f, 24], [22f, 24, ease-in-out], [30f, 0]]}
      Mouth: {scale_y: [[0, 1, ease-out], [9f, 2], [22f, 2, ease-in-out], [30f, 1]]}
      UpperArm_L: {rotate_z: [[0, 0, ease-out], [9f, 80], [22f, 80, ease-in-out], [30f, 0]]}
      LowerArm_L: {rotate_z: [[0, 0, ease-out], [9f, -105], [22f, -105, ease-in-out], [30f, 0]]}
      UpperArm_R: {rotate_z: [[0, 0, ease-out], [9f, -135], [22f, -150, ease-in-out], [30f, 0]]}
      LowerArm_R: {rotate_z: [[0, 0, ease-out], [9f, -65], [22f, -65, ease-in-out], [30f, 0]]}
      UpperLeg_L: {rotate_z: [[0, 0, ease-out], [9f, 33], [22f, 33, ease-in-out], [30f, 0]]}
      LowerLeg_L: {rotate_z: [[0, 0, ease-out], [9f, -40], [22f, -40, ease-in-out], [30f, 0]]}
      Foot_L: {rotate_z: [[0, 0, ease-out], [9f, 7], [22f, 7, ease-in-out], [30f, 0]]}
      UpperLeg_R: {rotate_z: [[0, 0, ease-out], [9f, 27], [22f, 27, ease-in-out], [30f, 0]]}
      LowerLeg_R: {rotate_z: [[0, 0, ease-out], [9f, -53], [22f, -53, ease-in-out], [30f, 0]]}
      Foot_R: {rotate_z: [[0, 0, ease-out], [9f, 25], [22f, 25, ease-in-out], [30f, 0]]}

  # He squats, and heaves both fists overhead with a roar.
  finisher_windup:
    duration: 0.8
    keys:
      Hips:
        move_x: [[0, 0, ease-out], [12f, -0.06, ease-in-out], [24f, 0.03],
                 [39f, 0.03, ease-in-out], [48f, 0]]
        move_y: [[0, 0, ease-out], [12f, -0.25, ease-in-out], [24f, 0.05],
                 [39f, 0.05, ease-in-out], [48f, 0]]
      Spine1: {rotate_z: [[0, 0, ease-out], [12f, -35, ease-in-out], [24f, 16],
                          [39f, 22, ease-in-out], [48f, 0]]}
      Head: {rotate_z: [[0, 0, ease-out], [12f, -10, ease-in-out], [24f, 20],
                        [39f, 20, ease-in-out], [48f, 0]]}
      Mouth: {scale_y: [[12f, 1, ease-in-out], [24f, 3], [39f, 3, ease-in-out], [48f, 1]]}
      UpperArm_L: {rotate_z: [[0, 0, ease-out], [12f, -5, ease-in-out], [24f, 110],
                              [39f, 110, ease-in-out], [48f, 0]]}
      LowerArm_L: {rotate_z: [[0, 0, ease-out], [12f, -85], [39f, -85, ease-in-out], [48f, 0]]}
      UpperArm_R: {rotate_z: [[0, 0, ease-out], [12f, -30, ease-in-out], [24f, 130],
                              [39f, 130, ease-in-out], [48f, 0]]}
      LowerArm_R: {rotate_z: [[0, 0, ease-out], [12f, -55], [39f, -55, ease-in-out], [48f, 0]]}
      UpperLeg_L: {rotate_z: [[0, 0, ease-out], [12f, 39, ease-in-out], [24f, -11],
                              [39f, -11, ease-in-out], [48f, 0]]}
      LowerLeg_L: {rotate_z: [[0, 0, ease-out], [12f, -51, ease-in-out], [24f, 17],
                              [39f, 17, ease-in-out], [48f, 0]]}
      Foot_L: {rotate_z: [[0, 0, ease-out], [12f, 12, ease-in-out], [24f, -6],
                          [39f, -6, ease-in-out], [48f, 0]]}
      UpperLeg_R: {rotate_z: [[0, 0, ease-out], [12f, 27, ease-in-out], [24f, -15],
                              [39f, -15, ease-in-out], [48f, 0]]}
      LowerLeg_R: {rotate_z: [[0, 0, ease-out], [12f, -61, ease-in-out], [24f, 28],
                              [39f, 28, ease-in-out], [48f, 0]]}
      Foot_R: {rotate_z: [[0, 0, ease-out], [12f, 34, ease-in-out], [24f, -14],
                          [39f, -14, ease-in-out], [48f, 0]]}

  # He walks in from the left, pumping a fist.
  entrance:
    duration: 1.5
    keys:
      Root: {move_x: [[0, -1.6], [36f, -0.6], [54f, -0.27], [72f, 0]]}
      Hips: {move_y: [[0, 0.02], [9f, 0.07], [18f, 0.02], [27f, 0.07], [36f, 0.02], [45f, 0.07],
                      [54f, 0.05], [63f, 0.05], [72f, -0.05], [90f, 0]]}
      Spine1: {rotate_z: [[54f, 7, ease], [72f, -8, ease], [90f, 0]]}
      Head: {rotate_z: [[54f, 8, ease], [80f, 0]]}
      UpperArm_L: {rotate_z: [[0, 125, ease], [18f, 100, ease], [36f, 125, ease], [54f, 110, ease],
                              [80f, 0]]}
      LowerArm_L: {rotate_z: [[0, -100, ease], [18f, -60, ease], [36f, -100, ease],
                              [54f, -80, ease], [80f, 0]]}
      UpperArm_R: {rotate_z: [[0, -25, ease], [18f, -80, ease], [36f, -25, ease], [54f, -70, ease],
                              [80f, 0]]}
      LowerArm_R: {rotate_z: [[54f, -40, ease], [80f, 0]]}
      UpperLeg_L: {rotate_z: [[0, 1], [9f, -24], [18f, -33], [27f, -4], [36f, 1], [45f, -21],
                              [54f, -28], [63f, 9], [72f, 9], [90f, 0]]}
      LowerLeg_L: {rotate_z: [[0, 7], [9f, 17], [18f, -9], [27f, -28], [36f, 4], [45f, 18],
                              [54f, 10], [63f, -36], [72f, -15], [90f, 0]]}
      Foot_L: {rotate_z: [[0, 4], [9f, 7], [18f, 21], [27f, 17], [36f, 7], [45f, 2], [54f, 18],
                          [63f, 27], [72f, 6], [90f, 0]]}
      UpperLeg_R: {rotate_z: [[0, 4], [9f, 32], [18f, 35], [27f, 12], [36f, 5], [45f, 24],
                              [54f, 18], [63f, 8], [72f, 6], [90f, 0]]}
      LowerLeg_R: {rotate_z: [[0, -12], [9f, -29], [18f, 11], [27f, 17], [36f, -13], [45f, -28],
                              [54f, 8], [63f, 8], [72f, -15], [90f, 0]]}
      Foot_R: {rotate_z: [[0, -12], [9f, -18], [18f, -34], [27f, -29], [36f, -13], [45f, -11],
                          [54f, -26], [63f, -16], [72f, 9], [90f, 0]]}

  # He turns to the crowd, flexes and jumps.
  victory:
    duration: 2
    loop: true
    keys:
      Root: {move_y: [[55%, 0, ease-out], [68%, 0.2, ease-in], [80%, 0]], rotate_y: -60}
      Hips: {move_y: [[0, -0.06, ease], [25%, 0.085, ease], [50%, -0.06, ease], [75%, 0.085, ease],
                      [end, -0.06]]}
      Head: {rotate_z: [[0, 0, ease], [25%, 14, ease], [50%, 0, ease], [75%, 14, ease], [end, 0]]}
      Mouth: {scale_y: [[0, 1.5, ease], [25%, 3, ease], [50%, 1.5, ease], [75%, 3, ease],
                        [end, 1.5]]}
      UpperArm_L:
        rotate_x: [[0, 85, ease], [25%, 145, ease], [50%, 85, ease], [75%, 145, ease], [end, 85]]
        rotate_z: -32
      LowerArm_L:
        rotate_x: [[0, 105, ease], [25%, 15, ease], [50%, 105, ease], [75%, 15, ease], [end, 105]]
        rotate_z: -118
      UpperArm_R:
        rotate_x: [[0, -85, ease], [25%, -145, ease], [50%, -85, ease], [75%, -145, ease],
                   [end, -85]]
        rotate_z: -50
      LowerArm_R:
        rotate_x: [[0, -105, ease], [25%, -15, ease], [50%, -105, ease], [75%, -15, ease],
                   [end, -105]]
        rotate_z: -80
      UpperLeg_L:
        rotate_x: 11
        rotate_z: [[0, -4, ease], [25%, -29, ease], [50%, -4, ease], [75%, -29, ease], [end, -4]]
      LowerLeg_L: {rotate_z: [[0, -26, ease], [25%, 26, ease], [50%, -26, ease], [75%, 26, ease],
                              [end, -26]]}
      Foot_L: {rotate_z: [[0, 29, ease], [25%, 3, ease], [50%, 29, ease], [75%, 3, ease],
                          [end, 29]]}
      UpperLeg_R:
        rotate_x: -11
        rotate_z: [[0, 30, ease], [25%, 5, ease], [50%, 30, ease], [75%, 5, ease], [end, 30]]
      LowerLeg_R: {rotate_z: [[0, -27, ease], [25%, 25, ease], [50%, -27, ease], [75%, 25, ease],
                              [end, -27]]}
      Foot_R: {rotate_z: [[0, -4, ease], [25%, -30, ease], [50%, -4, ease], [75%, -30, ease],
                          [end, -4]]}

  # His knees give, and he lands on his back.
  defeat:
    duration: 1
    keys:
      Hips:
        move_x: [[0, 0, ease-out], [14f, -0.08, ease-in], [30f, -0.25], [35f, -0.35],
                 [40f, -0.45, ease-in-out], [56f, -0.5]]
        move_y: [[0, 0, ease-out], [14f, -0.03, ease-in], [30f, -0.27], [35f, -0.42],
                 [40f, -0.57, ease-in-out], [56f, -0.58]]
        rotate_z: [[14f, 0, ease-in], [30f, 30], [35f, 57], [40f, 84]]
      Spine1: {rotate_z: [[0, 0, ease-out], [14f, 14, ease-in], [30f, 4], [35f, 2], [40f, 0]]}
      Head: {rotate_z: [[0, 0, ease-out], [14f, 28, ease-in], [30f, -10], [40f, -10, ease-in-out],
                        [56f, 18]]}
      Mouth: {scale_y: [[0, 1, ease-out], [14f, 2.4]]}
      UpperArm_L: {rotate_z: [[0, 0, ease-out], [14f, -30, ease-in], [30f, 10], [35f, 30],
                              [40f, 50, ease-in-out], [56f, 165]]}
      LowerArm_L: {rotate_z: [[0, 0, ease-out], [14f, -90], [40f, -90, ease-in-out], [56f, -110]]}
      UpperArm_R:
        rotate_x: [[40f, 0, ease-in-out], [56f, -25]]
        rotate_z: [[0, 0, ease-out], [14f, -55, ease-in], [30f, -20], [35f, 5],
                   [40f, 30, ease-in-out], [56f, -44]]
      LowerArm_R: {rotate_z: [[0, 0, ease-out], [14f, -55], [40f, -55, ease-in-out], [56f, -74]]}
      UpperLeg_L: {rotate_z: [[0, 0, ease-out], [14f, 7, ease-in], [30f, 18], [35f, 34],
                              [40f, 15, ease-in-out], [56f, 5]]}
      LowerLeg_L: {rotate_z: [[14f, 0, ease-in], [30f, -31], [35f, -37], [40f, 24, ease-in-out],
                              [56f, -39]]}
      Foot_L: {rotate_z: [[0, 0, ease-out], [14f, -7, ease-in], [30f, 3], [35f, 6],
                          [40f, -9, ease-in-out], [56f, -44]]}
      UpperLeg_R: {rotate_z: [[0, 0, ease-out], [14f, 14, ease-in], [30f, 25], [35f, 57],
                              [40f, 34, ease-in-out], [56f, -4]]}
      LowerLeg_R: {rotate_z: [[0, 0, ease-out], [14f, -16, ease-in], [30f, -68], [35f, -70],
                              [40f, 13, ease-in-out], [56f, 44]]}
      Foot_R: {rotate_z: [[0, 0, ease-out], [14f, 2, ease-in], [30f, 13], [35f, -24],
                          [40f, -42, ease-in-out], [56f, -62]]}

  # What the two additive layers add, at either end of their inputs.
  stagger_none: {duration: 0.4, additive: rest}
  stagger_hard:
    duration: 0.4
    additive: rest
    keys:
      Root: {move_x: [[0, 0, ease-out], [14f, -0.18, ease-in-out], [24f, 0]]}
      Spine1: {rotate_z: &reel [[0, 0, ease-out], [6f, 20], [14f, 16, ease-in-out], [24f, 0]]}
      Head: {rotate_z: *reel}
      UpperArm_L: {rotate_z: [[0, 0, ease-out], [8f, 45, ease-in-out], [24f, 0]]}
      LowerArm_L: {rotate_z: &fling [[0, 0, ease-out], [8f, -55, ease-in-out], [24f, 0]]}
      UpperArm_R: {rotate_z: *fling}

  anger_none: {duration: 0.2, loop: true, additive: rest}
  anger_full:   # hunched, swollen and shaking
    duration: 0.2
    loop: true
    additive: rest
    keys:
      Chest: {rotate_z: [[0, -12], [50%, -14], [end, -12]]}
      Ribs: {scale_x: 1.12, scale_y: 1.08, scale_z: 1.12}
      Head: {move_x: 0.04, move_y: -0.04, rotate_z: 6}
      Brows: {move_y: -0.012, scale_y: 1.8}
      Mouth: {scale_x: 1.3, scale_y: 1.4}
      UpperArm_L: &shrug {move_y: 0.06, scale_x: 1.12, scale_y: 1.12, scale_z: 1.12}
      UpperArm_R: *shrug
      LowerArm_L: &clench {rotate_z: [[0, 16], [50%, 11], [end, 16]]}
      LowerArm_R: *clench
