# Makes one result of what shards.yaml left. This Job succeeds only if the whole suite passed.
apiVersion: batch/v1
kind: Job
metadata:
  name: mcrun-merge
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
      containers:
        - name: mcrun
          image: my-project-tests
          command: [mcrun]
          args:
            - merge
            - /evidence/shards
            - --evidence=/evidence/merged
          volumeMounts:
            - name: evidence
              mountPath: /evidence
      volumes:
        - name: evidence
          persistentVolumeClaim:
            claimName: mcrun-evidence
