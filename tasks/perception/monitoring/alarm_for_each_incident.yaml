# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
nlsense: 1
suite: perception
description: >
  Watch one metric, and raise one alarm for each incident in it. The metric may be a server's CPU
  load, disk writes, network traffic or latency, a road's speed, occupancy or travel time, a
  temperature, taxi rides, tweets about a company, or the price of adverts. You are not told which.
  A series has 1,000 to 23,000 readings, 5 minutes to an hour apart, and most have one to four
  incidents. People marked the incidents: spikes, dips, shifts of level, and breaks in a pattern.

  Each incident has a window, centred on the marked moment. A series' windows together span about a
  tenth of it. An alarm counts at the moment you emit it. The first alarm in a window is right, any
  further alarm in it is false, and so is an alarm outside every window. The score is F1: twice the
  right alarms, divided by the number of incidents plus the number of alarms.
difficulty: easy
tags: [anomaly-detection]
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
    - realKnownCause/ambient_temperature_system_failure
    - realKnownCause/ec2_request_latency_system_failure
    - realTraffic/TravelTime_387
    - realTraffic/occupancy_t4013
    - realTraffic/speed_t4013
    - realTweets/Twitter_volume_AAPL
    - realTweets/Twitter_volume_CVS
    - realTweets/Twitter_volume_IBM
inputs:
  readings:
    description: The metric. Readings can be missing for hours, and a time can repeat.
    source: {use: nab}
    time: {field: at}
    fields:
      at: {type: time, description: when it was read}
      value: {type: number, description: "the reading, in the metric's own unit"}
      learning:
        type: bool
        description: >
          true for the first 15% of the series, or its first 750 readings if that is fewer. These
          are for learning what is normal, and need no alarm
      incident_start:
        type: time
        hidden: true
        description: when the incident's window around this reading opens; null outside any window
      incident_end: {type: time, hidden: true, description: when that window closes; null outside any window}
outputs:
  alarms:
    description: >
      One item for each incident, such as an empty dict. It is due when the incident's window opens,
      and its deadline is when the window closes.
    due: start
    early: 0
    deadline: end
    fields:
      start: {type: time, hidden: true, description: "when the incident's window opens, and the alarm is due"}
      end: {type: time, hidden: true, description: "when the window closes, which is the alarm's deadline"}
threshold: 0.58
baselines: {lazy: 0.17, published: 0.41, solution: 0.61}
