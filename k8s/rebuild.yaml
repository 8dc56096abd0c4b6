# Never scheduled. It is the template for `kubectl create job --from=cronjob/rebuild`.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: rebuild
spec:
  suspend: true
  schedule: "@yearly"
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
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
              args: [log, rebuild]
              resources:
                requests: {cpu: 500m, memory: 1Gi}
                limits: {cpu: "1", memory: 4Gi}
