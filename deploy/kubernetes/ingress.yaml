# The controller must pass on WebSocket upgrades and the Host header. It needs no session affinity.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: server
spec:
  ingressClassName: traefik # one of "kubectl get ingressclass"
  tls:
    - hosts: [games.example.org]
      secretName: certificate
  rules:
    - host: games.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: server
                port: { name: http }
