# The hero's graph with one more layer, whose slot takes clips that arrive as downloads.
extends: ../hero/hero.yaml
name: Citizen

inputs:
  performing: false

slots:
  pastime: {fallback: idle, fade: 0.2}

layers:
  - name: street
    states: {passing: none, perform: pastime}
    transitions:
      - {from: passing, to: perform, when: performing and not base.busy, fade: 0.2}
      - {from: perform, to: passing, when: not performing or base.busy, fade: 0.2}
