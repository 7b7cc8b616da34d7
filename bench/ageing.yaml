title: How many years until one of five statistics has fallen to 3?
system:
  unit: years
  state: { siz: 14, dex: 11, str: 12, con: 13, app: 10 }
  step: |
    repeat [0, 4, 3, 2, 1, 0, 0, 0, 1, 2, 3, 4][2d6]:
      which = d6
      if which == 1: siz -= 1
      else if which == 2: dex -= 1
      else if which == 3: str -= 1
      else if which == 4: con -= 1
      else if which == 5: app -= 1
  done: min(siz, dex, str, con, app) <= 3
