# Nothing gets in or out but what follows. Other namespaces are let in by their labels.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: backend
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: veedor}
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kube-system}
          podSelector:
            matchLabels: {k8s-app: kube-dns}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    # For a managed Kafka or MongoDB, add its ipBlock and its port.
    - to:
        - namespaceSelector:
            matchLabels: {veedor/data: "true"}
      ports: [{port: 9092}, {port: 9093}, {port: 27017}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: monitoring
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: veedor}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {veedor/monitoring: "true"}
      ports: [{port: 9000}]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: {veedor/monitoring: "true"}
      ports: [{port: 4318}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: api
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: ingestion}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {veedor/api: "true"}
      ports: [{port: 8000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: model
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: judging}
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: {veedor/model: "true"}
    # A hosted model. Remove this rule if no text may leave the cluster.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      ports: [{port: 443}]
