# A download for child.yaml, whose pack knows nothing of these clips.
#   sinew render child.yaml --library child_pastimes.yaml --clip star_jump -o child.gif
extends: child.yaml
clips:
  star_jump:
    duration: 0.7
    loop: true
    stream: true
    events: [{at: 50%, name: whee, type: voice}]
    keys:
      hips: {move_y: [[0, 0, ease-out], [50%, 0.22, ease-in], [end, 0]]}
      upper_arm.l: {rotate_z: [[0, 0, ease-in-out], [50%, 120, ease-in-out], [end, 0]]}
      upper_arm.r: {rotate_z: [[0, 0, ease-in-out], [50%, -120, ease-in-out], [end, 0]]}
      forearm.l: {rotate_x: 50}
      forearm.r: {rotate_x: 50}
      thigh.l: {rotate_z: [[0, 0, ease-in-out], [50%, 35, ease-in-out], [end, 0]]}
      thigh.r: {rotate_z: [[0, 0, ease-in-out], [50%, -35, ease-in-out], [end, 0]]}
  hop:
    duration: 0.5
    loop: true
    stream: true
    root_motion: true
    events: [{at: end, name: left, type: footstep}]
    keys:
      root: {move_z: [[0, 0], [end, 0.4]]}
      hips: {move_y: [[0, 0, ease-out], [50%, 0.12, ease-in], [end, 0]]}
      thigh.r: {rotate_x: -40}
      shin.r: {rotate_x: 100}
