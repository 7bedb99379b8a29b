# A download for heron.yaml, whose pack knows nothing of these clips.
#   sinew render heron.yaml --library heron_pastimes.yaml --clip display -o heron.gif
extends: heron.yaml
clips:
  display:
    duration: 1.2
    loop: true
    stream: true
    events: [{at: 50%, name: flap, type: sound}]
    keys:
      head: {rotate_x: [[0, 0, ease-in-out], [50%, -35, ease-in-out], [end, 0]]}
      crest: {rotate_x: [[0, 0, ease-in-out], [50%, 60, ease-in-out], [end, 0]]}
      thigh.r: {rotate_x: -60}
      shin.r: {rotate_x: 120}
      wing1.l: {rotate_y: -30}
      wing1.r: {rotate_y: 30}
      wing2.l: &left {rotate_z: [[0, 10, ease-in-out], [50%, 32, ease-in-out], [end, 10]]}
      wing3.l: *left
      wing4.l: *left
      wing5.l: *left
      wing2.r: &right {rotate_z: [[0, -10, ease-in-out], [50%, -32, ease-in-out], [end, -10]]}
      wing3.r: *right
      wing4.r: *right
      wing5.r: *right
  glide:
    duration: 1.5
    loop: true
    stream: true
    root_motion: true
    keys:
      root: {move_z: [[0, 0], [end, 3]]}
      hips: {rotate_x: 70, move_y: [[0, 0.2, ease-in-out], [50%, 0.35, ease-in-out], [end, 0.2]]}
      head: {rotate_x: -60}
      wing2.l: {rotate_z: 25}
      wing3.l: {rotate_z: 25}
      wing2.r: {rotate_z: -25}
      wing3.r: {rotate_z: -25}
