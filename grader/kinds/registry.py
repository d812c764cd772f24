"""Every kind of code task, as `module:class`. A kind is imported only by assignments that use it."""

KINDS = {
    "search": "grader.kinds.search.kind:SearchKind",
    "game": "grader.kinds.game.kind:GameKind",
    "function": "grader.kinds.function:FunctionKind",
}
