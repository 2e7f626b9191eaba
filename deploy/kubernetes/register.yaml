apiVersion: apps/v1
kind: Deployment
metadata:
  name: register
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: register}
  template:
    metadata:
      labels: {app.kubernetes.io/name: register}
    spec:
      containers:
        - name: service
          image: remblai/register
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {cpu: 2, memory: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: register
spec:
  selector: {app.kubernetes.io/name: register}
  ports: [{name: http, port: 8470, targetPort: http}]
