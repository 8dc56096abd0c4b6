# A patch for every Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  template:
    spec:
      # A service takes up to 30 s to stop.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      volumes:
        - name: keyring
          persistentVolumeClaim: {claimName: keyring}
        - name: tls
          secret: {secretName: veedor-tls, optional: true}
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 512Mi}
      containers:
        - name: veedor
          image: veedor
          envFrom:
            - configMapRef: {name: veedor-settings}
            - secretRef: {name: veedor-backend}
          volumeMounts:
            - {name: keyring, mountPath: /var/lib/veedor/keyring}
            - {name: tls, mountPath: /etc/veedor/tls, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          ports:
            - {name: ops, containerPort: 9000}
          startupProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 15
            timeoutSeconds: 10
            failureThreshold: 4
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 5
            timeoutSeconds: 5
