extends: enemy.yaml
name: Mage
character: {file: ../../../shared/assets/characters/Mage.glb, hide: [2H_Staff, Spellbook_open]}
joints: {grip: handslot.r}
sockets: {weapon: {capsule: [0.03, 0.5]}}
clips:
  walk: Walking_B
  attack: {from: Spellcast_Shoot, windows: {charge: [0, 40%]}}
  death: Death_B
