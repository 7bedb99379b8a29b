# A fox, with a tail of four joints and two ears.
extends: citizen.yaml
name: Fox
palette: {skin: "#e8792e", tunic: "#3c8d5a", cloth: "#e8792e"}

rig:
  - {name: root}
  - {name: hips, parent: root, at: [0, 0.81, 0]}
  - {name: spine, parent: hips, at: [0, 0.063, 0]}
  - {name: chest, parent: spine, at: [0, 0.144, 0]}
  - {name: neck, parent: chest, at: [0, 0.198, 0]}
  - {name: head, parent: neck, at: [0, 0.05, 0]}
  - {name: cape, parent: chest, at: [0, 0.18, -0.102], rotate: [10, 0, 0]}
  - {name: cape_tip, parent: cape, at: [0, -0.27, 0]}
  - {name: shoulder.l, parent: chest, at: [0.06, 0.135, 0]}
  - {name: upper_arm.l, parent: shoulder.l, at: [0.11, 0, 0], rotate: [0, 0, 14]}
  - {name: forearm.l, parent: upper_arm.l, at: [0, -0.22, 0], rotate: [-60, 0, 0]}
  - {name: hand.l, parent: forearm.l, at: [0, -0.22, 0], rotate: [0, 25, 0]}
  - {name: shoulder.r, parent: chest, at: [-0.06, 0.135, 0]}
  - {name: upper_arm.r, parent: shoulder.r, at: [-0.11, 0, 0], rotate: [0, 0, -14]}
  - {name: forearm.r, parent: upper_arm.r, at: [0, -0.22, 0], rotate: [-60, 0, 0]}
  - {name: hand.r, parent: forearm.r, at: [0, -0.22, 0], rotate: [0, -25, 0]}
  - {name: sword, parent: hand.r, at: [0, -0.02, 0.07], rotate: [95, 0, 0]}
  - {name: thigh.l, parent: hips, at: [0.08, -0.04, 0]}
  - {name: shin.l, parent: thigh.l, at: [0, -0.33, 0]}
  - {name: foot.l, parent: shin.l, at: [0, -0.35, 0]}
  - {name: toe.l, parent: foot.l, at: [0, -0.06, 0.11]}
  - {name: thigh.r, parent: hips, at: [-0.08, -0.04, 0]}
  - {name: shin.r, parent: thigh.r, at: [0, -0.33, 0]}
  - {name: foot.r, parent: shin.r, at: [0, -0.35, 0]}
  - {name: toe.r, parent: foot.r, at: [0, -0.06, 0.11]}
  - {name: tail1, parent: hips, at: [0, 0, -0.1]}
  - {name: tail2, parent: tail1, at: [0, 0, -0.15], rotate: [18, 0, 0]}
  - {name: tail3, parent: tail2, at: [0, 0, -0.15], rotate: [18, 0, 0]}
  - {name: tail4, parent: tail3, at: [0, 0, -0.15], rotate: [18, 0, 0]}
  - {name: ear.l, parent: head, at: [0.08, 0.23, 0], rotate: [0, 0, -15]}
  - {name: ear.r, parent: head, at: [-0.08, 0.23, 0], rotate: [0, 0, 15]}

body:
  - {joint: head, ellipsoid: 0.14, at: [0, 0.126, 0], color: skin}
  - {joint: head, ellipsoid: [0.018, 0.027, 0.011], at: [0.053, 0.137, 0.126], color: ink, mirror: true,
     morphs: {eyes_shut: {ellipsoid: [0.025, 0.006, 0.011]}, frown: {at: [0.045, 0.129, 0.13]}}}
  - {joint: head, ellipsoid: [0.025, 0.006, 0.008], at: [0, 0.07, 0.126], color: ink,
     morphs: {smile: {ellipsoid: [0.049, 0.008, 0.011]}, mouth_open: {ellipsoid: [0.031, 0.025, 0.014]}}}
  - {joint: chest, ellipsoid: [0.162, 0.189, 0.116], at: [0, 0.054, 0], color: tunic}
  - {joint: hips, ellipsoid: [0.147, 0.144, 0.105], at: [0, 0.02, 0], color: tunic}
  - {joint: upper_arm.l, capsule: 0.041, to: forearm.l, color: tunic, mirror: true}
  - {joint: forearm.l, capsule: 0.036, to: hand.l, color: skin, mirror: true}
  - {joint: hand.l, ellipsoid: 0.048, color: skin, mirror: true}
  - {joint: thigh.l, capsule: 0.055, to: shin.l, color: cloth, mirror: true}
  - {joint: shin.l, capsule: 0.043, to: foot.l, color: cloth, mirror: true}
  - {joint: foot.l, box: [0.101, 0.11, 0.25], round: 0.035, at: [0, -0.035, 0.05], color: leather, mirror: true}
  - {joint: head, capsule: [0.05, 0.02], at: [0, 0.11, 0.11], to: [0, 0.1, 0.23], color: steel}
  - {joint: ear.l, capsule: [0.045, 0.008], to: [0, 0.14, 0], color: skin, mirror: true}
  - {joint: tail1, capsule: [0.03, 0.06], to: tail2, color: skin}
  - {joint: tail2, capsule: [0.06, 0.08], to: tail3, color: skin}
  - {joint: tail3, capsule: [0.08, 0.07], to: tail4, color: skin}
  - {joint: tail4, capsule: [0.07, 0.015], to: [0, 0, -0.16], color: steel}
