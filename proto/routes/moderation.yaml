docs: api.md
routes:
  POST /api/reports:
    id: report
    summary: Report a player, a tournament or a group to the moderators
    token: any
    body: ReportRequest
    answers: {201: Receipt}

  GET /api/me/notices:
    id: listNotices
    summary: Read what the moderators have to tell the caller
    token: any
    answers: {200: Notices}

  DELETE /api/me/notices/{id}:
    id: markNoticeRead
    summary: Mark a notice as read
    token: any
    answers: {204: nothing}

  GET /api/mod/reports:
    id: listReports
    summary: List reports, the open ones first
    token: session
    query:
      cursor: {type: string, description: The `next` of the page before.}
    answers: {200: ReportList}

  POST /api/mod/actions:
    id: act
    summary: Do something as a moderator, or undo it
    token: session
    body: ActionRequest
    answers: {201: Action}

  GET /api/mod/log:
    id: listActions
    summary: List what moderators and the operator have done
    token: session
    query:
      cursor: {type: string, description: The `next` of the page before.}
    answers: {200: ActionList}

  GET /api/mod/search:
    id: search
    summary: Find players, rooms, tournaments and groups
    token: session
    query:
      q: {type: string, description: "A name, an id, a code or a link."}
    answers: {200: Matches}

  GET /api/mod/players/{who}:
    id: getPlayerFile
    summary: Read a guest's or an account's history
    token: session
    answers: {200: PlayerFile}

  GET /api/mod/players/{who}/suspicion:
    id: getSuspicion
    summary: Examine a player's latest rated games
    token: session
    answers: {200: Suspicion}
