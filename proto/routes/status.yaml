docs: operating.md
routes:
  GET /api/info:
    id: getInfo
    summary: Read the server's version, features and levels
    answers: {200: Info}

  GET /healthz:
    id: health
    summary: Check that the process lives
    answers: {200: Health}

  GET /readyz:
    id: ready
    summary: Check that it reaches its store and is not draining
    answers: {200: Health}

  GET /readyz/pages:
    id: readyForPages
    summary: Check that it is not draining
    answers: {200: Health}
