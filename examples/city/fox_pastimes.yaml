# A download for fox.yaml, whose pack knows nothing of these clips.
#   sinew render fox.yaml --library fox_pastimes.yaml --clip shimmy -o fox.gif
extends: fox.yaml
clips:
  shimmy:
    duration: 0.8
    loop: true
    stream: true
    events: [{at: 25%, name: clap, type: sound}]
    keys:
      hips: {rotate_y: [[0, -25, ease-in-out], [50%, 25, ease-in-out], [end, -25]]}
      upper_arm.l: {rotate_x: [[0, -140, ease-in-out], [50%, -50, ease-in-out], [end, -140]]}
      upper_arm.r: {rotate_x: [[0, -50, ease-in-out], [50%, -140, ease-in-out], [end, -50]]}
      tail1: &wag {rotate_y: [[0, -25, ease-in-out], [50%, 25, ease-in-out], [end, -25]]}
      tail2: *wag
      tail3: *wag
      ear.l: {rotate_z: [[0, 0, ease-in-out], [50%, -35, ease-in-out], [end, 0]]}
      ear.r: {rotate_z: [[0, 35, ease-in-out], [50%, 0, ease-in-out], [end, 35]]}
  chase_tail:
    duration: 1
    loop: true
    stream: true
    root_motion: true
    keys:
      root: {rotate_y: [[0, 0], [end, 300]]}
      chest: {rotate_y: 45, rotate_x: 20}
      head: {rotate_y: 50}
      tail1: &curl {rotate_y: -35}
      tail2: *curl
      tail3: *curl
