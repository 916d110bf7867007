docs: protocol.md
routes:
  GET /api/me/needs:
    id: listNeeds
    summary: List where the caller is needed now
    token: any
    answers: {200: NeedsUpdate}
