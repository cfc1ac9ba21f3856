- insert:
    - id: mcrun
      name: dsh-mcrun
