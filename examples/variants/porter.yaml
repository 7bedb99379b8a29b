# The walker in other colours, with a socket for a crate and a bow in place of its wave.
#   sinew render porter.yaml --script ../walker/walker.script -o porter.gif
extends: ../walker/walker.yaml
name: Porter
palette: {shell: "#ffd23f", paint: "#3b3f4a", trim: "#e5484d"}
joints: {grip: hand.r}
sockets: {crate: {joint: grip, at: [0, -0.12, 0]}}
inputs: {speed: {smooth: 0.15}}
clips:
  bow:
    duration: 1.4
    events: [{at: 0.5, name: thanks, type: voice}]
    keys:
      spine: {rotate_x: &dip [[0, 0, ease-in-out], [0.5, 25], [0.8, 25, ease-in-out], [1.4, 0]]}
      head: {rotate_x: *dip}
      grip: {rotate_x: *dip}
layers:
  - {name: base, states: {greet: bow}}
