# The wrestler, with hit boxes: a punch lands if `fist` touches `trunk` or `head` while `active`.
extends: ../wrestler/wrestler.yaml
name: Fighter
sockets:
  fist: {capsule: [0.13, 0.1], rotate: [0, 0, 180]}
  trunk: {joint: Hips, capsule: [0.3, 0.45]}
  head: {joint: Head, capsule: [0.2, 0.1], at: [0, 0.1, 0]}
clips:
  attack_strike: {windows: {active: [3f, 9f]}}
