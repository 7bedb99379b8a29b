# A tall bird, with wings of five joints each and a crest.
extends: citizen.yaml
name: Heron
palette: {skin: "#e9eef5", tunic: "#7f96b8", cloth: "#e0b040"}

rig:
  - {name: root}
  - {name: hips, parent: root, at: [0, 1.23, 0]}
  - {name: spine, parent: hips, at: [0, 0.074, 0]}
  - {name: chest, parent: spine, at: [0, 0.168, 0]}
  - {name: neck, parent: chest, at: [0, 0.231, 0]}
  - {name: head, parent: neck, at: [0, 0.05, 0]}
  - {name: cape, parent: chest, at: [0, 0.21, -0.096], rotate: [10, 0, 0]}
  - {name: cape_tip, parent: cape, at: [0, -0.315, 0]}
  - {name: shoulder.l, parent: chest, at: [0.06, 0.158, 0]}
  - {name: upper_arm.l, parent: shoulder.l, at: [0.1, 0, 0], rotate: [0, 0, 14]}
  - {name: forearm.l, parent: upper_arm.l, at: [0, -0.3, 0], rotate: [-60, 0, 0]}
  - {name: hand.l, parent: forearm.l, at: [0, -0.3, 0], rotate: [0, 25, 0]}
  - {name: shoulder.r, parent: chest, at: [-0.06, 0.158, 0]}
  - {name: upper_arm.r, parent: shoulder.r, at: [-0.1, 0, 0], rotate: [0, 0, -14]}
  - {name: forearm.r, parent: upper_arm.r, at: [0, -0.3, 0], rotate: [-60, 0, 0]}
  - {name: hand.r, parent: forearm.r, at: [0, -0.3, 0], rotate: [0, -25, 0]}
  - {name: sword, parent: hand.r, at: [0, -0.02, 0.07], rotate: [95, 0, 0]}
  - {name: thigh.l, parent: hips, at: [0.08, -0.04, 0]}
  - {name: shin.l, parent: thigh.l, at: [0, -0.52, 0]}
  - {name: foot.l, parent: shin.l, at: [0, -0.58, 0]}
  - {name: toe.l, parent: foot.l, at: [0, -0.06, 0.11]}
  - {name: thigh.r, parent: hips, at: [-0.08, -0.04, 0]}
  - {name: shin.r, parent: thigh.r, at: [0, -0.52, 0]}
  - {name: foot.r, parent: shin.r, at: [0, -0.58, 0]}
  - {name: toe.r, parent: foot.r, at: [0, -0.06, 0.11]}
  - {name: wing1.l, parent: chest, at: [0.07, 0.15, -0.13], rotate: [0, 35, 25]}
  - {name: wing2.l, parent: wing1.l, at: [0.17, 0, 0], rotate: [0, 0, -28]}
  - {name: wing3.l, parent: wing2.l, at: [0.17, 0, 0], rotate: [0, 0, -28]}
  - {name: wing4.l, parent: wing3.l, at: [0.17, 0, 0], rotate: [0, 0, -28]}
  - {name: wing5.l, parent: wing4.l, at: [0.17, 0, 0], rotate: [0, 0, -28]}
  - {name: wing1.r, parent: chest, at: [-0.07, 0.15, -0.13], rotate: [0, -35, -25]}
  - {name: wing2.r, parent: wing1.r, at: [-0.17, 0, 0], rotate: [0, 0, 28]}
  - {name: wing3.r, parent: wing2.r, at: [-0.17, 0, 0], rotate: [0, 0, 28]}
  - {name: wing4.r, parent: wing3.r, at: [-0.17, 0, 0], rotate: [0, 0, 28]}
  - {name: wing5.r, parent: wing4.r, at: [-0.17, 0, 0], rotate: [0, 0, 28]}
  - {name: crest, parent: head, at: [0, 0.19, -0.04]}

body:
  - {joint: head, ellipsoid: 0.11, at: [0, 0.099, 0], color: skin}
  - {joint: head, ellipsoid: [0.014, 0.021, 0.009], at: [0.042, 0.108, 0.099], color: ink, mirror: true,
     morphs: {eyes_shut: {ellipsoid: [0.02, 0.004, 0.009]}, frown: {at: [0.035, 0.101, 0.102]}}}
  - {joint: head, ellipsoid: [0.02, 0.004, 0.007], at: [0, 0.055, 0.099], color: ink,
     morphs: {smile: {ellipsoid: [0.038, 0.007, 0.009]}, mouth_open: {ellipsoid: [0.024, 0.02, 0.011]}}}
  - {joint: chest, ellipsoid: [0.152, 0.221, 0.109], at: [0, 0.063, 0], color: tunic}
  - {joint: hips, ellipsoid: [0.129, 0.168, 0.099], at: [0, 0.02, 0], color: tunic}
  - {joint: upper_arm.l, capsule: 0.03, to: forearm.l, color: tunic, mirror: true}
  - {joint: forearm.l, capsule: 0.026, to: hand.l, color: skin, mirror: true}
  - {joint: hand.l, ellipsoid: 0.035, color: skin, mirror: true}
  - {joint: thigh.l, capsule: 0.04, to: shin.l, color: cloth, mirror: true}
  - {joint: shin.l, capsule: 0.032, to: foot.l, color: cloth, mirror: true}
  - {joint: foot.l, box: [0.074, 0.11, 0.25], round: 0.035, at: [0, -0.035, 0.05], color: leather, mirror: true}
  - {joint: head, capsule: [0.03, 0.004], at: [0, 0.09, 0.09], to: [0, 0.06, 0.34], color: gold}
  - {joint: crest, capsule: [0.025, 0.005], to: [0, 0.06, -0.2], color: ink}
  - {joint: wing1.l, ellipsoid: [0.13, 0.08, 0.02], at: [0.09, -0.04, 0], color: skin, mirror: true}
  - {joint: wing2.l, ellipsoid: [0.13, 0.095, 0.02], at: [0.09, -0.04, 0], color: skin, mirror: true}
  - {joint: wing3.l, ellipsoid: [0.13, 0.11, 0.02], at: [0.09, -0.04, 0], color: skin, mirror: true}
  - {joint: wing4.l, ellipsoid: [0.13, 0.125, 0.02], at: [0.09, -0.04, 0], color: ink, mirror: true}
  - {joint: wing5.l, ellipsoid: [0.13, 0.14, 0.02], at: [0.09, -0.04, 0], color: ink, mirror: true}
