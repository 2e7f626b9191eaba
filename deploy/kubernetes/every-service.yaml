# Merged into each Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # A Service named kafka would otherwise set KAFKA_* variables, which the Kafka client reads.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: service
          ports: [{name: http, containerPort: 8470}]
          env: [{name: REMBLAI_CRASH_MARKS, value: /tmp/crash-marks}]
          envFrom:
            - configMapRef: {name: remblai}
            - secretRef: {name: remblai}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # A service opens its port once it has reached the broker and migrated its schema.
          startupProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            timeoutSeconds: 10
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
