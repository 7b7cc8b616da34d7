title: A veteran trains, retires and comes back
system: kung-fu
setup:
  seasons: 40
  skills:
    Sword: { rating: 60, tries: 3, task: { combat: true } }
    Ride: { rating: 50, tries: 2 }
    Lore: { rating: 40 }
    Dodge: { rating: 45, tries: 2 }
  phases:
    - { from: 13, life: 26 }
    - { from: 29, life: 18 }
