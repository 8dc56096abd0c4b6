# These need an external-metrics adapter; without one, each service stays at one replica.
# Replicas beyond VEEDOR_KAFKA_PARTITIONS would get no work.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: redaction
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: redaction}
  minReplicas: 1
  maxReplicas: 6
  metrics:
    - type: External
      external:
        metric:
          name: veedor_consumer_lag
          selector:
            matchLabels: {topic: transcripts.sealed}
        target: {type: AverageValue, averageValue: "200"}
---
# Each replica has VEEDOR_JUDGE_CONCURRENCY requests in flight: mind the model's rate limit.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: judging
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: judging}
  minReplicas: 1
  maxReplicas: 3
  metrics:
    - type: External
      external:
        metric:
          name: veedor_consumer_lag
          selector:
            matchLabels: {topic: judging.requested}
        target: {type: AverageValue, averageValue: "200"}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: verification
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: verification}
  minReplicas: 1
  maxReplicas: 3
  metrics:
    - type: External
      external:
        metric:
          name: veedor_consumer_lag
          selector:
            matchLabels: {topic: judging.answered}
        target: {type: AverageValue, averageValue: "1000"}
