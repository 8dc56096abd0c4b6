# Requests wait for these two. The work of the others waits safely in Kafka.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ingestion
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: ingestion}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: recorder
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: recorder}
