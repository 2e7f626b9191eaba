apiVersion: 1
providers:
  - name: Remblai
    type: file
    options:
      path: /etc/remblai
