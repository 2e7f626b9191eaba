apiVersion: apps/v1
kind: Deployment
metadata:
  name: extractor
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: extractor}
  template:
    metadata:
      labels: {app.kubernetes.io/name: extractor}
    spec:
      containers:
        - name: service
          image: remblai/extractor
          resources:
            requests: {cpu: 1, memory: 4Gi}
            limits: {cpu: 2, memory: 4Gi}
          volumeMounts: [{name: models, mountPath: /var/lib/remblai}]
      volumes:
        - name: models
          persistentVolumeClaim: {claimName: models}
---
# The extractors' REMBLAI_HOME: their models, and servers.yaml.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: models
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 20Gi}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: extractor
spec:
  scaleTargetRef: {name: extractor}
  minReplicaCount: 1
  maxReplicaCount: 8
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: from-the-kustomization
        topic: remblai.requests
        consumerGroup: remblai.extractor-requests
        offsetResetPolicy: earliest
        # For each replica. A run keeps at most 16 pages waiting here, so a full window asks for all eight.
        lagThreshold: "2"
