# A robot that idles, walks, runs and waves, with its rig, body and clips all in this file.
#   sinew render walker.yaml --script walker.script -o walker.gif
sinew: 1
name: Walker

inputs:
  speed: {type: number, default: 0, min: 0, max: 3.5}   # metres a second
  wave: trigger

layers:
  - name: base
    states:
      move:
        blend: speed
        points: [{at: 0, play: idle}, {at: 1.2, play: walk}, {at: 3.5, play: run}]
      greet: wave
    transitions:
      - {from: move, to: greet, when: wave, fade: 0.2, ease: ease-out}
      - {from: greet, to: move, at: end, fade: 0.2}

# In metres, from each joint's parent. The robot faces +Z, and its left is +X.
rig:
  - {name: root}
  - {name: hips,      parent: root,      at: [0, 0.86, 0]}
  - {name: spine,     parent: hips,      at: [0, 0.06, 0]}
  - {name: chest,     parent: spine,     at: [0, 0.14, 0]}
  - {name: head,      parent: chest,     at: [0, 0.28, 0]}
  - {name: eyes,      parent: head,      at: [0, 0.205, 0.183]}
  - {name: antenna,   parent: head,      at: [0, 0.34, 0]}
  - {name: arm.l,     parent: chest,     at: [0.24, 0.18, 0], rotate: [0, 0, 8]}
  - {name: forearm.l, parent: arm.l,     at: [0, -0.24, 0]}
  - {name: hand.l,    parent: forearm.l, at: [0, -0.22, 0]}
  - {name: arm.r,     parent: chest,     at: [-0.24, 0.18, 0], rotate: [0, 0, -8]}
  - {name: forearm.r, parent: arm.r,     at: [0, -0.24, 0]}
  - {name: hand.r,    parent: forearm.r, at: [0, -0.22, 0]}
  - {name: thigh.l,   parent: hips,      at: [0.11, -0.04, 0]}
  - {name: shin.l,    parent: thigh.l,   at: [0, -0.36, 0]}
  - {name: foot.l,    parent: shin.l,    at: [0, -0.36, 0]}
  - {name: toe.l,     parent: foot.l,    at: [0, -0.07, 0.1]}
  - {name: thigh.r,   parent: hips,      at: [-0.11, -0.04, 0]}
  - {name: shin.r,    parent: thigh.r,   at: [0, -0.36, 0]}
  - {name: foot.r,    parent: shin.r,    at: [0, -0.36, 0]}
  - {name: toe.r,     parent: foot.r,    at: [0, -0.07, 0.1]}

palette: {shell: "#f6eedd", trim: "#f2762e", paint: "#22a3a6", rubber: "#66748f",
          screen: "#161d2e", light: "#8ff7ff"}

body:
  - {joint: head, box: [0.44, 0.33, 0.35], round: 0.11, at: [0, 0.185, 0], color: shell}
  - {joint: head, box: [0.34, 0.22, 0.12], round: 0.06, at: [0, 0.18, 0.125], color: screen}
  - {joint: head, ellipsoid: [0.04, 0.075, 0.075], at: [0.22, 0.18, 0], color: trim, mirror: true}
  - {joint: head, capsule: 0.008, at: [0.018, 0.125, 0.184], to: [-0.018, 0.125, 0.184],
     color: light}
  - {joint: head, capsule: 0.008, at: [0.018, 0.125, 0.184], to: [0.042, 0.138, 0.184],
     color: light, mirror: true}
  - {joint: eyes, ellipsoid: [0.028, 0.04, 0.012], at: [0.075, 0, 0], color: light, mirror: true}
  - {joint: antenna, capsule: [0.016, 0.008], to: [0, 0.08, 0], color: rubber}
  - {joint: antenna, ellipsoid: 0.032, at: [0, 0.088, 0], color: trim}
  - {joint: chest, capsule: 0.055, at: [0, 0.22, 0], to: head, color: rubber}
  - {joint: chest, box: [0.4, 0.32, 0.29], round: 0.11, at: [0, 0.11, 0], color: paint}
  - {joint: chest, ellipsoid: [0.075, 0.075, 0.025], at: [0, 0.125, 0.14], color: shell}
  - {joint: chest, ellipsoid: [0.042, 0.042, 0.02], at: [0, 0.125, 0.155], color: trim}
  - {joint: chest, box: [0.24, 0.22, 0.12], round: 0.04, at: [0, 0.11, -0.16], color: shell}
  - {joint: spine, capsule: 0.105, to: chest, soft: 0.07, color: rubber}
  - {joint: hips, box: [0.33, 0.16, 0.24], round: 0.075, at: [0, -0.01, 0], color: paint}
  # `mirror` adds each of these to the right side too.
  - {joint: arm.l, ellipsoid: 0.075, color: trim, mirror: true}
  - {joint: arm.l, capsule: 0.04, to: forearm.l, color: rubber, mirror: true}
  - {joint: forearm.l, capsule: [0.047, 0.062], at: [0, -0.03, 0], to: [0, -0.16, 0],
     color: shell, mirror: true}
  - {joint: hand.l, box: [0.065, 0.135, 0.105], round: 0.032, at: [0, -0.055, 0],
     color: trim, mirror: true}
  - {joint: hand.l, capsule: 0.022, at: [0, -0.03, 0.04], to: [-0.01, -0.06, 0.08],
     color: trim, mirror: true}
  - {joint: thigh.l, capsule: [0.08, 0.06], at: [0, -0.06, 0], to: [0, -0.28, 0],
     color: shell, mirror: true}
  - {joint: shin.l, ellipsoid: 0.058, color: rubber, mirror: true}
  - {joint: shin.l, capsule: [0.056, 0.076], at: [0, -0.08, 0], to: [0, -0.29, 0],
     color: shell, mirror: true}
  - {joint: foot.l, box: [0.15, 0.11, 0.21], round: 0.04, at: [0, -0.045, 0.025],
     color: trim, mirror: true}
  - {joint: toe.l, box: [0.15, 0.08, 0.13], round: 0.035, at: [0, 0.01, 0.04],
     color: trim, mirror: true}

# A key is [time, value, easing to the next key], and a lone number is held throughout. Angles are
# degrees from the rest pose: a positive `rotate_x` swings a limb back, and leans the body forward.
clips:
  idle:
    duration: 2
    loop: true
    keys:
      <<: &standing
        forearm.l: {rotate_x: -14}
        forearm.r: {rotate_x: -14}
        hips:      {move_y: -0.009}
        thigh.l:   {rotate_x: -10}
        thigh.r:   {rotate_x: -10}
        shin.l:    {rotate_x: 20}
        shin.r:    {rotate_x: 20}
        foot.l:    {rotate_x: -10}
        foot.r:    {rotate_x: -10}
      chest:   {move_y:   [[0, 0, ease-in-out], [50%, 0.012, ease-in-out], [100%, 0]]}
      head:    {rotate_x: [[0, 0, ease-in-out], [60%, -4, ease-in-out], [100%, 0]]}
      antenna: {rotate_x: [[0, 0, ease-in-out], [70%, -8, ease-in-out], [100%, 0]]}
      eyes:    {scale_y:  [[12%, 1], [16%, 0.1], [22%, 1]]}
      arm.l:   {rotate_z: [[0, 0, ease-in-out], [55%, 3, ease-in-out], [100%, 0]]}
      arm.r:   {rotate_z: [[0, 0, ease-in-out], [55%, -3, ease-in-out], [100%, 0]]}

  # In both gaits the left heel lands at 0 and the right at 50%, so that they blend in step.
  walk:
    duration: 0.9
    loop: true
    keys:
      hips:
        move_x:   [[0, 0, ease-out], [25%, 0.018, ease-in-out], [75%, -0.018, ease-in], [100%, 0]]
        move_y:   [[0, -0.026, ease-in-out], [25%, -0.002, ease-in-out], [50%, -0.026, ease-in-out],
                   [75%, -0.002, ease-in-out], [100%, -0.026]]
        rotate_y: [[0, -6, ease-in-out], [50%, 6, ease-in-out], [100%, -6]]
      spine:     {rotate_x: 4}
      chest:     {rotate_y: [[0, 14, ease-in-out], [50%, -14, ease-in-out], [100%, 14]]}
      head:
        rotate_x: -4
        rotate_y: [[0, -6, ease-in-out], [50%, 6, ease-in-out], [100%, -6]]
        rotate_z: [[0, 0, ease-out], [25%, -3, ease-in-out], [75%, 3, ease-in], [100%, 0]]
      antenna:   {rotate_x: [[0, -6], [15%, 10], [35%, -10],
                             [50%, -6], [65%, 10], [85%, -10], [100%, -6]]}
      arm.l:     {rotate_x: [[0, 26, ease-in-out], [50%, -26, ease-in-out], [100%, 26]]}
      arm.r:     {rotate_x: [[0, -26, ease-in-out], [50%, 26, ease-in-out], [100%, -26]]}
      forearm.l: {rotate_x: [[0, -14, ease-in-out], [50%, -42, ease-in-out], [100%, -14]]}
      forearm.r: {rotate_x: [[0, -42, ease-in-out], [50%, -14, ease-in-out], [100%, -42]]}
      thigh.l: {rotate_x: [[0, -27], [10%, -21], [20%, -10], [30%, 1], [40%, 10],
                           [50%, 13], [60%, 14], [70%, -10], [80%, -28], [90%, -32], [100%, -27]]}
      shin.l:  {rotate_x: [[0, 19], [10%, 19], [20%, 14], [30%, 9], [40%, 7],
                           [50%, 16], [60%, 22], [70%, 61], [80%, 56], [90%, 32], [100%, 19]]}
      foot.l:  {rotate_x: [[0, -12], [10%, 2], [20%, -4], [30%, -10], [40%, -17],
                           [50%, -17], [60%, 12], [70%, -17], [80%, -20], [90%, -10], [100%, -12]]}
      toe.l:   {rotate_x: [[0, 0], [40%, 0], [50%, -12], [60%, -48], [70%, -25],
                           [80%, 0], [100%, 0]]}
      thigh.r: {rotate_x: [[0, 13], [10%, 14], [20%, -10], [30%, -28], [40%, -32],
                           [50%, -27], [60%, -21], [70%, -10], [80%, 1], [90%, 10], [100%, 13]]}
      shin.r:  {rotate_x: [[0, 16], [10%, 22], [20%, 61], [30%, 56], [40%, 32],
                           [50%, 19], [60%, 19], [70%, 14], [80%, 9], [90%, 7], [100%, 16]]}
      foot.r:  {rotate_x: [[0, -17], [10%, 12], [20%, -17], [30%, -20], [40%, -10],
                           [50%, -12], [60%, 2], [70%, -4], [80%, -10], [90%, -17], [100%, -17]]}
      toe.r:   {rotate_x: [[0, -12], [10%, -48], [20%, -25], [30%, 0], [90%, 0], [100%, -12]]}

  run:
    duration: 0.6
    loop: true
    keys:
      hips:
        move_y:   [[0, -0.045], [10%, -0.08], [20%, -0.06], [30%, -0.005], [40%, 0.015],
                   [50%, -0.045], [60%, -0.08], [70%, -0.06], [80%, -0.005], [90%, 0.015],
                   [100%, -0.045]]
        rotate_y: [[0, -8, ease-in-out], [50%, 8, ease-in-out], [100%, -8]]
      spine:     {rotate_x: 16}
      chest:     {rotate_y: [[0, 22, ease-in-out], [50%, -22, ease-in-out], [100%, 22]]}
      head:
        rotate_x: -11
        rotate_y: [[0, -12, ease-in-out], [50%, 12, ease-in-out], [100%, -12]]
      antenna:   {rotate_x: [[0, -30], [20%, -5], [40%, -38],
                             [50%, -30], [70%, -5], [90%, -38], [100%, -30]]}
      arm.l:     {rotate_x: [[0, 38, ease-in], [38%, -52, ease-in-out],
                             [88%, 46, ease-in], [100%, 38]]}
      arm.r:     {rotate_x: [[0, -44, ease-in], [38%, 46, ease-in-out],
                             [88%, -52, ease-in], [100%, -44]]}
      forearm.l: {rotate_x: [[0, -70, ease-in-out], [50%, -100, ease-in-out], [100%, -70]]}
      forearm.r: {rotate_x: [[0, -100, ease-in-out], [50%, -70, ease-in-out], [100%, -100]]}
      thigh.l: {rotate_x: [[0, -35], [10%, -31], [20%, -12], [30%, 12], [40%, 25],
                           [50%, 14], [60%, -16], [70%, -48], [80%, -64], [90%, -52], [100%, -35]]}
      shin.l:  {rotate_x: [[0, 34], [10%, 59], [20%, 54], [30%, 25], [40%, 62],
                           [50%, 98], [60%, 120], [70%, 114], [80%, 82], [90%, 38], [100%, 34]]}
      foot.l:  {rotate_x: [[0, -7], [10%, -28], [20%, -26], [30%, 15], [40%, 28],
                           [50%, 24], [60%, 14], [70%, 4], [80%, -4], [90%, -2], [100%, -7]]}
      toe.l:   {rotate_x: [[0, 0], [10%, 0], [20%, -16], [30%, -45], [40%, 0], [100%, 0]]}
      thigh.r: {rotate_x: [[0, 14], [10%, -16], [20%, -48], [30%, -64], [40%, -52],
                           [50%, -35], [60%, -31], [70%, -12], [80%, 12], [90%, 25], [100%, 14]]}
      shin.r:  {rotate_x: [[0, 98], [10%, 120], [20%, 114], [30%, 82], [40%, 38],
                           [50%, 34], [60%, 59], [70%, 54], [80%, 25], [90%, 62], [100%, 98]]}
      foot.r:  {rotate_x: [[0, 24], [10%, 14], [20%, 4], [30%, -4], [40%, -2],
                           [50%, -7], [60%, -28], [70%, -26], [80%, 15], [90%, 28], [100%, 24]]}
      toe.r:   {rotate_x: [[0, 0], [60%, 0], [70%, -16], [80%, -45], [90%, 0], [100%, 0]]}

  # It ends in the pose with which `idle` begins.
  wave:
    duration: 1.7
    keys:
      <<: *standing
      spine: {rotate_z: [[0, 0, ease-in-out], [0.35, -6], [1.25, -6, ease-in-out], [1.7, 0]]}
      head:  {rotate_z: [[0, 0, ease-in-out], [0.45, -9], [1.25, -9, ease-in-out], [1.7, 0]]}
      arm.l: {rotate_z: [[0, 0, ease-in-out], [0.35, 10], [1.25, 10, ease-in-out], [1.7, 0]]}
      eyes:  {scale_y:  [[0.3, 1], [0.4, 0.45], [1.2, 0.45], [1.35, 1]]}
      arm.r:
        rotate_z: [[0, 0, ease-in-out], [0.35, -88], [1.25, -88, ease-in-out], [1.7, 0]]
      forearm.r:
        rotate_x: -14
        rotate_z: [[0, 0, ease-in-out], [0.4, -80, ease-in-out], [0.6, -30, ease-in-out],
                   [0.8, -80, ease-in-out], [1, -30, ease-in-out], [1.2, -80, ease-in-out],
                   [1.7, 0]]
      hand.r: {rotate_y: [[0, 0], [0.35, -80], [1.25, -80], [1.7, 0]]}
