# What they have in common is in common.yaml. Those with no `replicas` are in scaling.yaml.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingestion
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: ingestion}
  template:
    metadata:
      labels: {app.kubernetes.io/component: ingestion}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: ingestion}
      containers:
        - name: veedor
          args: [service, ingestion, --host, 0.0.0.0, --port, "8000", --ops-port, "9000"]
          env:
            - name: VEEDOR_SEALING_PUBLIC_KEY
              valueFrom:
                secretKeyRef: {name: veedor-sealing, key: VEEDOR_SEALING_PUBLIC_KEY}
          ports:
            - {name: api, containerPort: 8000}
          # Requests still arrive for a moment after a pod is told to stop.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 384Mi}
            limits: {cpu: "1", memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: redaction
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: redaction}
  template:
    metadata:
      labels: {app.kubernetes.io/component: redaction}
    spec:
      containers:
        - name: veedor
          args: [service, redaction, --host, 0.0.0.0, --ops-port, "9000"]
          env:
            - name: VEEDOR_SEALING_PRIVATE_KEY
              valueFrom:
                secretKeyRef: {name: veedor-sealing, key: VEEDOR_SEALING_PRIVATE_KEY}
          resources:
            requests: {cpu: "1", memory: 768Mi}
            limits: {cpu: "2", memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sampling
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/component: sampling}
  template:
    metadata:
      labels: {app.kubernetes.io/component: sampling}
    spec:
      containers:
        - name: veedor
          args: [service, sampling, --host, 0.0.0.0, --ops-port, "9000"]
          resources:
            requests: {cpu: 200m, memory: 384Mi}
            limits: {cpu: "1", memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: judging
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: judging}
  template:
    metadata:
      labels: {app.kubernetes.io/component: judging}
    spec:
      containers:
        - name: veedor
          args: [service, judging, --host, 0.0.0.0, --ops-port, "9000"]
          env:
            - name: VEEDOR_JUDGE_API_KEY
              valueFrom:
                secretKeyRef: {name: veedor-judge, key: VEEDOR_JUDGE_API_KEY, optional: true}
          resources:
            requests: {cpu: 200m, memory: 384Mi}
            limits: {cpu: "1", memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: verification
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: verification}
  template:
    metadata:
      labels: {app.kubernetes.io/component: verification}
    spec:
      containers:
        - name: veedor
          args: [service, verification, --host, 0.0.0.0, --ops-port, "9000"]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {cpu: "1", memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dossier
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/component: dossier}
  template:
    metadata:
      labels: {app.kubernetes.io/component: dossier}
    spec:
      containers:
        - name: veedor
          args: [service, dossier, --host, 0.0.0.0, --ops-port, "9000"]
          resources:
            requests: {cpu: 100m, memory: 384Mi}
            limits: {cpu: "1", memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: recorder
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: recorder}
  template:
    metadata:
      labels: {app.kubernetes.io/component: recorder}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: recorder}
      containers:
        - name: veedor
          args: [service, recorder, --host, 0.0.0.0, --ops-port, "9000"]
          resources:
            requests: {cpu: 200m, memory: 256Mi}
            limits: {cpu: "1", memory: 1Gi}
