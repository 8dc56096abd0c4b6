# Every pod mounts it, and it must allow hard links. Without it no content can be read.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: keyring
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
