extends: delve.yaml
title: Forty weeks of delving, watched for the first bad wound
metrics:
  laidUp: { firstTime: wounds >= 10 }
