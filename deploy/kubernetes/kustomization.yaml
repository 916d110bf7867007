# Set the image and the settings here, and the class and the host in ingress.yaml. Make secrets.env
# as docs/deploying.md shows, then:
#   kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: doublecross

resources:
  - namespace.yaml
  - server.yaml
  - ingress.yaml
  - redis.yaml # Leave this out to use a Redis of your own.
  - postgres.yaml # Likewise for PostgreSQL.

images:
  - name: doublecross
    newName: registry.example.org/doublecross
    newTag: 1.0.0

# A change to these rolls the nodes.
configMapGenerator:
  - name: settings
    literals:
      - DOUBLECROSS_PUBLIC_URL=https://games.example.org
      # The addresses of the ingress controller's pods.
      - DOUBLECROSS_TRUSTED_PROXIES=10.244.0.0/16
      - DOUBLECROSS_ADMIN_ADDR=:9090
      - DOUBLECROSS_DRAIN=10s
      - DOUBLECROSS_BOT_WORKERS=1
      - DOUBLECROSS_BOT_MEMORY=128

secretGenerator:
  - name: store
    envs: [secrets.env]
