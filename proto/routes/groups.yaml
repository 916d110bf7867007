docs: api.md
routes:
  POST /api/groups:
    id: createGroup
    summary: Make a class or a club, and lead it
    token: session
    body: GroupSettings
    answers: {201: Group}

  GET /api/groups:
    id: listGroups
    summary: List the account's groups
    token: session
    answers: {200: GroupList}

  GET /api/groups/{code}:
    id: getGroup
    summary: Read a group, with the first page of each of its lists
    token: optional
    answers: {200: Group}

  PATCH /api/groups/{code}:
    id: configureGroup
    summary: Change the settings that the body has
    token: session
    body: GroupSettings
    answers: {200: Group}

  DELETE /api/groups/{code}:
    id: deleteGroup
    summary: Delete a club, or a class with its pupils' accounts
    token: session
    answers: {204: nothing}

  POST /api/groups/{code}/join:
    id: joinGroup
    summary: Join a club, ask to, or accept an invitation to teach
    token: session
    answers: {200: Group}

  POST /api/groups/{code}/leave:
    id: leaveGroup
    summary: Leave a group
    token: session
    answers: {204: nothing}

  GET /api/groups/{code}/members:
    id: listMembers
    summary: Read a page of a group's members
    token: optional
    query:
      find: {type: string, description: Part of a handle.}
      offset: {type: integer, minimum: 0, description: How many to skip.}
    answers: {200: MemberList}

  PATCH /api/groups/{code}/members/{who}:
    id: changeMember
    summary: Change a member's role, invite a teacher, or rename or release a pupil
    token: session
    body: MemberChange
    answers: {204: nothing}

  DELETE /api/groups/{code}/members/{who}:
    id: removeMember
    summary: Remove a member, or delete a pupil
    token: session
    answers: {204: nothing}

  GET /api/groups/{code}/tournaments:
    id: listGroupTournaments
    summary: Read a page of a group's tournaments
    token: optional
    query:
      offset: {type: integer, minimum: 0, description: How many to skip.}
    answers: {200: GroupTournaments}

  GET /api/groups/{code}/season.csv:
    id: downloadSeason
    summary: Download the whole season
    token: optional
    answers: {200: text/csv}

  POST /api/groups/{code}/pupils:
    id: addPupils
    summary: Add pupils to a class, and get their cards
    token: session
    body: Register
    answers: {201: PupilList}

  POST /api/groups/{code}/cards:
    id: makeCards
    summary: Give every pupil one more card, or replace one pupil's
    token: session
    optionalBody: CardOrder
    answers: {201: PupilList}

  POST /api/groups/{code}/assignments:
    id: assignTask
    summary: Set a class a task
    token: session
    body: Task
    answers: {201: Assignment}

  DELETE /api/groups/{code}/assignments/{id}:
    id: removeAssignment
    summary: Take an assignment back
    token: session
    answers: {204: nothing}

  GET /api/groups/{code}/progress:
    id: getClassProgress
    summary: Read the grid of pupils against assignments
    token: session
    answers: {200: ClassProgress}

  GET /api/groups/{code}/progress.csv:
    id: downloadClassProgress
    summary: Download the grid
    token: session
    answers: {200: text/csv}

  GET /api/groups/{code}/mistakes:
    id: getClassMistakes
    summary: Read the commonest kinds of mistake in a class's games
    token: session
    answers: {200: ClassMistakes}

  GET /api/me/class:
    id: getHomework
    summary: Read a pupil's class and assignments
    token: session
    answers: {200: Homework}

  POST /api/me/class/leave:
    id: takeOverAccount
    summary: Make a released pupil's account an ordinary one
    token: session
    body: Takeover
    answers: {200: RecoveryCode}

  GET /api/me/holiday:
    id: getHoliday
    summary: Read the account's holiday, and the days that it has left
    token: session
    answers: {200: Holiday}

  PUT /api/me/holiday:
    id: takeHoliday
    summary: Stop the account's slow clocks
    token: session
    body: HolidayRequest
    answers: {200: Holiday}

  DELETE /api/me/holiday:
    id: endHoliday
    summary: Let the account's slow clocks go on
    token: session
    answers: {200: Holiday}
