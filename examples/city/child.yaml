# A child: the hero's joints, with short limbs and a large head.
extends: citizen.yaml
name: Child
palette: {tunic: "#f2a531", cloth: "#3f6fb5"}

rig:
  - {name: root}
  - {name: hips, parent: root, at: [0, 0.56, 0]}
  - {name: spine, parent: hips, at: [0, 0.048, 0]}
  - {name: chest, parent: spine, at: [0, 0.109, 0]}
  - {name: neck, parent: chest, at: [0, 0.15, 0]}
  - {name: head, parent: neck, at: [0, 0.05, 0]}
  - {name: cape, parent: chest, at: [0, 0.136, -0.09], rotate: [10, 0, 0]}
  - {name: cape_tip, parent: cape, at: [0, -0.204, 0]}
  - {name: shoulder.l, parent: chest, at: [0.06, 0.102, 0]}
  - {name: upper_arm.l, parent: shoulder.l, at: [0.09, 0, 0], rotate: [0, 0, 14]}
  - {name: forearm.l, parent: upper_arm.l, at: [0, -0.15, 0], rotate: [-60, 0, 0]}
  - {name: hand.l, parent: forearm.l, at: [0, -0.15, 0], rotate: [0, 25, 0]}
  - {name: shoulder.r, parent: chest, at: [-0.06, 0.102, 0]}
  - {name: upper_arm.r, parent: shoulder.r, at: [-0.09, 0, 0], rotate: [0, 0, -14]}
  - {name: forearm.r, parent: upper_arm.r, at: [0, -0.15, 0], rotate: [-60, 0, 0]}
  - {name: hand.r, parent: forearm.r, at: [0, -0.15, 0], rotate: [0, -25, 0]}
  - {name: sword, parent: hand.r, at: [0, -0.02, 0.07], rotate: [95, 0, 0]}
  - {name: thigh.l, parent: hips, at: [0.07, -0.04, 0]}
  - {name: shin.l, parent: thigh.l, at: [0, -0.22, 0]}
  - {name: foot.l, parent: shin.l, at: [0, -0.21, 0]}
  - {name: toe.l, parent: foot.l, at: [0, -0.06, 0.11]}
  - {name: thigh.r, parent: hips, at: [-0.07, -0.04, 0]}
  - {name: shin.r, parent: thigh.r, at: [0, -0.22, 0]}
  - {name: foot.r, parent: shin.r, at: [0, -0.21, 0]}
  - {name: toe.r, parent: foot.r, at: [0, -0.06, 0.11]}

body:
  - {joint: head, ellipsoid: 0.17, at: [0, 0.153, 0], color: skin}
  - {joint: head, ellipsoid: [0.022, 0.032, 0.014], at: [0.065, 0.167, 0.153], color: ink, mirror: true,
     morphs: {eyes_shut: {ellipsoid: [0.031, 0.007, 0.014]}, frown: {at: [0.054, 0.156, 0.158]}}}
  - {joint: head, ellipsoid: [0.031, 0.007, 0.01], at: [0, 0.085, 0.153], color: ink,
     morphs: {smile: {ellipsoid: [0.059, 0.01, 0.014]}, mouth_open: {ellipsoid: [0.037, 0.031, 0.017]}}}
  - {joint: chest, ellipsoid: [0.142, 0.143, 0.102], at: [0, 0.041, 0], color: tunic}
  - {joint: hips, ellipsoid: [0.133, 0.109, 0.093], at: [0, 0.02, 0], color: tunic}
  - {joint: upper_arm.l, capsule: 0.038, to: forearm.l, color: tunic, mirror: true}
  - {joint: forearm.l, capsule: 0.034, to: hand.l, color: skin, mirror: true}
  - {joint: hand.l, ellipsoid: 0.045, color: skin, mirror: true}
  - {joint: thigh.l, capsule: 0.052, to: shin.l, color: cloth, mirror: true}
  - {joint: shin.l, capsule: 0.041, to: foot.l, color: cloth, mirror: true}
  - {joint: foot.l, box: [0.095, 0.11, 0.25], round: 0.035, at: [0, -0.035, 0.05], color: leather, mirror: true}
  - {joint: head, ellipsoid: [0.18, 0.13, 0.17], at: [0, 0.22, -0.03], color: hair}
