# Runs a suite in three pods, which leave their evidence on one volume. merge.yaml gives the verdict.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: mcrun-evidence
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 2Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mcrun-shards
spec:
  completionMode: Indexed
  # The N of --shard below.
  completions: 3
  parallelism: 3
  # A shard that fails is not tried again, and does not stop the others.
  backoffLimitPerIndex: 0
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      # Time to stop the game and write the evidence.
      terminationGracePeriodSeconds: 90
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
      containers:
        - name: mcrun
          # Yours, with mcrun, Java, and the project in /project.
          image: my-project-tests
          workingDir: /project
          command: [mcrun]
          args:
            - scenarios
            - --shard=auto/3
            - --evidence=/evidence/shards/$(JOB_COMPLETION_INDEX)
          env:
            - name: MCRUN_CACHE
              value: /tmp/mcrun-cache
          resources:
            requests:
              cpu: "1"
              memory: 2Gi
          volumeMounts:
            - name: evidence
              mountPath: /evidence
      volumes:
        - name: evidence
          persistentVolumeClaim:
            claimName: mcrun-evidence
