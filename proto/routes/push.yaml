docs: api.md
routes:
  GET /api/push:
    id: getPushKey
    summary: Read the key that a push subscription must be bound to
    answers: {200: PushKey}

  PUT /api/me/push:
    id: subscribeDevice
    summary: Have a device notified of the caller's news, or change its language and kinds
    description: The endpoint must be HTTPS on a known push service. An account's device lasts as long as the session that gave it.
    token: any
    body: PushSubscription
    answers: {204: nothing}

  DELETE /api/me/push:
    id: unsubscribeDevice
    summary: Stop notifying one of the caller's devices
    token: any
    body: PushEndpoint
    answers: {204: nothing}
