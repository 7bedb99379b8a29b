# A broad troll, with long arms and three fingers of three joints on each hand.
extends: citizen.yaml
name: Troll
palette: {skin: "#86a86b", tunic: "#6b4a3a", cloth: "#86a86b"}

rig:
  - {name: root}
  - {name: hips, parent: root, at: [0, 0.81, 0]}
  - {name: spine, parent: hips, at: [0, 0.119, 0]}
  - {name: chest, parent: spine, at: [0, 0.272, 0]}
  - {name: neck, parent: chest, at: [0, 0.374, 0]}
  - {name: head, parent: neck, at: [0, 0.05, 0]}
  - {name: cape, parent: chest, at: [0, 0.34, -0.264], rotate: [10, 0, 0]}
  - {name: cape_tip, parent: cape, at: [0, -0.51, 0]}
  - {name: shoulder.l, parent: chest, at: [0.06, 0.255, 0]}
  - {name: upper_arm.l, parent: shoulder.l, at: [0.38, 0, 0], rotate: [0, 0, 14]}
  - {name: forearm.l, parent: upper_arm.l, at: [0, -0.43, 0], rotate: [-60, 0, 0]}
  - {name: hand.l, parent: forearm.l, at: [0, -0.43, 0], rotate: [0, 25, 0]}
  - {name: shoulder.r, parent: chest, at: [-0.06, 0.255, 0]}
  - {name: upper_arm.r, parent: shoulder.r, at: [-0.38, 0, 0], rotate: [0, 0, -14]}
  - {name: forearm.r, parent: upper_arm.r, at: [0, -0.43, 0], rotate: [-60, 0, 0]}
  - {name: hand.r, parent: forearm.r, at: [0, -0.43, 0], rotate: [0, -25, 0]}
  - {name: sword, parent: hand.r, at: [0, -0.02, 0.07], rotate: [95, 0, 0]}
  - {name: thigh.l, parent: hips, at: [0.19, -0.04, 0]}
  - {name: shin.l, parent: thigh.l, at: [0, -0.36, 0]}
  - {name: foot.l, parent: shin.l, at: [0, -0.32, 0]}
  - {name: toe.l, parent: foot.l, at: [0, -0.06, 0.11]}
  - {name: thigh.r, parent: hips, at: [-0.19, -0.04, 0]}
  - {name: shin.r, parent: thigh.r, at: [0, -0.36, 0]}
  - {name: foot.r, parent: shin.r, at: [0, -0.32, 0]}
  - {name: toe.r, parent: foot.r, at: [0, -0.06, 0.11]}
  - {name: index1.l, parent: hand.l, at: [0, -0.08, 0.07]}
  - {name: index2.l, parent: index1.l, at: [0, -0.06, 0], rotate: [0, 0, -20]}
  - {name: index3.l, parent: index2.l, at: [0, -0.06, 0], rotate: [0, 0, -20]}
  - {name: middle1.l, parent: hand.l, at: [0, -0.08, 0]}
  - {name: middle2.l, parent: middle1.l, at: [0, -0.06, 0], rotate: [0, 0, -20]}
  - {name: middle3.l, parent: middle2.l, at: [0, -0.06, 0], rotate: [0, 0, -20]}
  - {name: little1.l, parent: hand.l, at: [0, -0.08, -0.07]}
  - {name: little2.l, parent: little1.l, at: [0, -0.06, 0], rotate: [0, 0, -20]}
  - {name: little3.l, parent: little2.l, at: [0, -0.06, 0], rotate: [0, 0, -20]}
  - {name: index1.r, parent: hand.r, at: [0, -0.08, 0.07]}
  - {name: index2.r, parent: index1.r, at: [0, -0.06, 0], rotate: [0, 0, 20]}
  - {name: index3.r, parent: index2.r, at: [0, -0.06, 0], rotate: [0, 0, 20]}
  - {name: middle1.r, parent: hand.r, at: [0, -0.08, 0]}
  - {name: middle2.r, parent: middle1.r, at: [0, -0.06, 0], rotate: [0, 0, 20]}
  - {name: middle3.r, parent: middle2.r, at: [0, -0.06, 0], rotate: [0, 0, 20]}
  - {name: little1.r, parent: hand.r, at: [0, -0.08, -0.07]}
  - {name: little2.r, parent: little1.r, at: [0, -0.06, 0], rotate: [0, 0, 20]}
  - {name: little3.r, parent: little2.r, at: [0, -0.06, 0], rotate: [0, 0, 20]}

body:
  - {joint: head, ellipsoid: 0.17, at: [0, 0.153, 0], color: skin}
  - {joint: head, ellipsoid: [0.022, 0.032, 0.014], at: [0.065, 0.167, 0.153], color: ink, mirror: true,
     morphs: {eyes_shut: {ellipsoid: [0.031, 0.007, 0.014]}, frown: {at: [0.054, 0.156, 0.158]}}}
  - {joint: head, ellipsoid: [0.031, 0.007, 0.01], at: [0, 0.085, 0.153], color: ink,
     morphs: {smile: {ellipsoid: [0.059, 0.01, 0.014]}, mouth_open: {ellipsoid: [0.037, 0.031, 0.017]}}}
  - {joint: chest, ellipsoid: [0.418, 0.357, 0.299], at: [0, 0.102, 0], color: tunic}
  - {joint: hips, ellipsoid: [0.351, 0.272, 0.273], at: [0, 0.02, 0], color: tunic}
  - {joint: upper_arm.l, capsule: 0.098, to: forearm.l, color: tunic, mirror: true}
  - {joint: forearm.l, capsule: 0.086, to: hand.l, color: skin, mirror: true}
  - {joint: hand.l, ellipsoid: 0.115, color: skin, mirror: true}
  - {joint: thigh.l, capsule: 0.132, to: shin.l, color: cloth, mirror: true}
  - {joint: shin.l, capsule: 0.104, to: foot.l, color: cloth, mirror: true}
  - {joint: foot.l, box: [0.242, 0.11, 0.25], round: 0.035, at: [0, -0.035, 0.05], color: leather, mirror: true}
  - {joint: index1.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
  - {joint: index2.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
  - {joint: index3.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
  - {joint: middle1.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
  - {joint: middle2.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
  - {joint: middle3.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
  - {joint: little1.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
  - {joint: little2.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
  - {joint: little3.l, capsule: 0.032, to: [0, -0.06, 0], color: skin, mirror: true}
