# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  My monitoring raises far too many alerts. Decide for each one, within an hour, whether to page me
  or to dismiss it. An alert fires when a metric is higher or lower than at any time in the 12 hours
  before, and is then muted for 3 hours. The metric may be a server's CPU load, disk writes,
  requests or network traffic, a road's speed, occupancy or travel time, or the price of adverts.
  You are not told which. A series has 1,000 to 5,000 readings, mostly 5 minutes or an hour apart.
  The first 15% of it has no alerts.

  People marked the moments of the real incidents: spikes, dips, shifts of level, and breaks in a
  pattern. An alert deserves a page if such a moment lies within 3 hours of it, before or after.
  Only a few in a hundred do. The score is the mean of two F1 scores, for `page` and for `dismiss`.
  Only your first answer for an alert can be right, and a late one is wrong.
difficulty: easy
tags: [anomaly-detection, classification]
recordings:
  by: recording
  practice:
    - realAWSCloudwatch/ec2_cpu_utilization_24ae8d
    - realAWSCloudwatch/ec2_cpu_utilization_77c1ca
    - realAWSCloudwatch/ec2_cpu_utilization_fe7f93
    - realAWSCloudwatch/ec2_disk_write_bytes_1ef3de
    - realAWSCloudwatch/ec2_network_in_257a54
    - realAWSCloudwatch/rds_cpu_utilization_cc0c53
    - realAdExchange/exchange-3_cpc_results
    - realAdExchange/exchange-3_cpm_results
    - realTraffic/TravelTime_387
    - realTraffic/occupancy_t4013
    - realTraffic/speed_t4013
inputs:
  readings:
    description: The metric. Readings can be missing for hours, and a time can repeat.
    source: {use: nab, groups: [realAWSCloudwatch, realAdExchange, realTraffic], alerts: true}
    time: {field: at}
    fields:
      at: {type: time, description: when it was read}
      value: {type: number, description: "the reading, in the metric's own unit"}
      alert: {type: bool, description: whether this reading fired an alert}
      anomaly:
        type: bool
        hidden: true
        description: true for the one reading that marks an incident. An alert within 3 hours of it is real
run_on: 3600
outputs:
  decisions:
    description: One item for each alert.
    due: at
    deadline: 3600
    fields:
      at: {type: time, key: true, description: the time of the reading that fired the alert}
      action: {type: label, description: page or dismiss}
metric: f1
threshold: 0.74
baselines: {lazy: 0.52, solution: 0.78}
