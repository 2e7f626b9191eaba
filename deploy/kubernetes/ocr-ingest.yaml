apiVersion: apps/v1
kind: Deployment
metadata:
  name: ocr-ingest
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: ocr-ingest}
  template:
    metadata:
      labels: {app.kubernetes.io/name: ocr-ingest}
    spec:
      containers:
        - name: service
          image: remblai/ocr-ingest
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {cpu: 2, memory: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: ocr-ingest
spec:
  selector: {app.kubernetes.io/name: ocr-ingest}
  ports: [{name: http, port: 8470, targetPort: http}]
