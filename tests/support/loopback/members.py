"""Discord's REST member look-ups, for the loopback stand-in."""

from tests.support.loopback.channels import error_response, json_response


def matching(members, query):
    def names(member):
        return filter(None, [member["user"]["username"], member.get("nick")])

    start = query["query"].lower()
    found = [each for each in members if any(n.lower().startswith(start) for n in names(each))]
    return found[: int(query.get("limit", 1))]


class Members:
    """Who is on the stand-in's servers, and how its next look-ups fail."""

    def __init__(self):
        self.people = []
        self.failures = []
        """The statuses of the next answers, in order."""

    async def look_up(self, request):
        if self.failures:
            return self._failure(self.failures.pop(0))
        guild = int(request.match_info["guild"])
        members = {str(each.id): each.member() for each in self.people if each.guild == guild}
        sought = request.match_info["member"]
        if sought == "search":
            return json_response(matching(members.values(), request.query))
        if sought in members:
            return json_response(members[sought])
        return error_response(404, 10007, "Unknown Member")

    def _failure(self, status):
        if status == 404:
            return error_response(status, 10004, "Unknown Guild")
        if status != 429:
            return error_response(status, 0, "Server error")
        response = json_response({"message": "Rate limited", "retry_after": 0.01}, status)
        response.headers["Via"] = "1.1 google"  # Without it, discord.py takes a 429 for a ban.
        return response
