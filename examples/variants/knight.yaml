extends: enemy.yaml
name: Knight
character:
  file: ../../../shared/assets/characters/Knight.glb
  hide: [1H_Sword_Offhand, 2H_Sword, Badge_Shield, Rectangle_Shield, Spike_Shield]
joints: {grip: handslot.r}
