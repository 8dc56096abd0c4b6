# Plain HTTP, which carries raw transcripts: put TLS in front of it.
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector: {app.kubernetes.io/component: ingestion}
  ports:
    - {name: http, port: 8000, targetPort: api}
