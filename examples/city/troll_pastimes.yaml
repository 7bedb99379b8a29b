# A download for troll.yaml, whose pack knows nothing of these clips.
#   sinew render troll.yaml --library troll_pastimes.yaml --clip roar -o troll.gif
extends: troll.yaml
clips:
  roar:
    duration: 1.4
    loop: true
    stream: true
    events: [{at: 50%, name: roar, type: voice}]
    curves: {mouth_open: [[0, 0, ease-in-out], [50%, 1, ease-in-out], [end, 0]], frown: 1}
    keys:
      chest: {rotate_x: [[0, 10, ease-in-out], [50%, -15, ease-in-out], [end, 10]]}
      upper_arm.l: {rotate_z: [[0, 40, ease-in-out], [50%, 110, ease-in-out], [end, 40]]}
      upper_arm.r: {rotate_z: [[0, -40, ease-in-out], [50%, -110, ease-in-out], [end, -40]]}
      index2.l: &left {rotate_z: [[0, -50, ease-in-out], [50%, 20, ease-in-out], [end, -50]]}
      middle2.l: *left
      little2.l: *left
      index2.r: &right {rotate_z: [[0, 50, ease-in-out], [50%, -20, ease-in-out], [end, 50]]}
      middle2.r: *right
      little2.r: *right
  stomp:
    duration: 1
    loop: true
    stream: true
    root_motion: true
    events: [{at: 50%, name: left, type: footstep}, {at: end, name: right, type: footstep}]
    keys:
      root: {move_z: [[0, 0], [end, 0.3]]}
      spine: {rotate_x: 15}
      thigh.l: {rotate_x: [[0, 0, ease-out], [35%, -60, ease-in], [50%, 0]]}
      shin.l: {rotate_x: [[0, 0, ease-out], [35%, 70, ease-in], [50%, 0]]}
      thigh.r: {rotate_x: [[50%, 0, ease-out], [85%, -60, ease-in], [end, 0]]}
      shin.r: {rotate_x: [[50%, 0, ease-out], [85%, 70, ease-in], [end, 0]]}
