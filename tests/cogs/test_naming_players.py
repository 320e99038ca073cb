import pytest


@pytest.fixture(autouse=True)
async def cast(ana, ben):
    await ana("character create", name="Mara Voss")
    await ben("character create", name="Dex")


def mention(person):
    return f"<@{person.member.id}>"


async def awarded(gm, to):
    card = await gm("gm award", to=to, wealth="$100")
    return [name for name in ("Mara Voss", "Dex", "Kit") if name in card]


@pytest.mark.parametrize(
    "to", ["{ana} {ben}", "{ana}{ben}", "{ana}, Dex", "Mara; {ben}", "ana, @Ben", "@everyone"]
)
async def test_a_list_takes_mentions_and_players_names(gm, ana, ben, to):
    assert await awarded(gm, to.format(ana=mention(ana), ben=mention(ben))) == ["Mara Voss", "Dex"]


async def test_a_player_means_the_character_in_use(gm, ana):
    await ana("character create", name="Kit")
    await ana("character use", name="Kit")
    assert await awarded(gm, mention(ana)) == ["Kit"]
    await ana("character use", name="Mara")
    assert await awarded(gm, "ana") == ["Mara Voss"]


async def test_a_player_who_has_chosen_none_of_several_is_asked_about(gm, table):
    cy = table.home.join("cy")
    preview = await gm.imports(f"name,player\nKit,{mention(cy)}\nLux,{mention(cy)}\n")
    await gm.click(preview, preview.buttons[0])
    assert "could mean Kit or Lux" in await gm.refused("gm award", to=mention(cy), wealth="$1")


async def test_someone_with_no_character_is_refused(gm, table):
    to = f"Dex {mention(table.home.join('cy'))}"
    assert "no character in play" in await gm.refused("gm award", to=to, wealth="$1")


async def test_a_character_named_after_another_player_catches_nothing(gm, ben, table):
    await table.home.join("cy")("character create", name="Ben")
    assert "or the player" in await gm.refused("gm award", to="ben", wealth="$1")
    assert await awarded(gm, "@ben") == ["Dex"]
    (suggested,) = await gm.suggestions("gm award", "to", "ben")
    assert "Award to Ben" in await gm("gm award", to=suggested, wealth="$1")


async def test_a_gift_takes_a_mention(gm, ana, ben):
    await gm("gm award", to="Mara", wealth="$100")
    assert "Dex" in await ana("wealth give", to=mention(ben), amount="$5")


@pytest.mark.parametrize("most_by_rest", [20, 1], ids=["by REST", "a crowd, by the gateway"])
async def test_a_role_means_those_of_its_members_who_play(gm, table, monkeypatch, most_by_rest):
    monkeypatch.setattr("cogs.options.members._MOST_BY_REST", most_by_rest)
    scouts = table.home.guild.create_role("Scouts")
    table.home.join("idle", scouts)
    to = f"<@&{scouts.id}>"
    assert "No one with that role" in await gm.refused("gm award", to=to, wealth="$1")
    await table.home.join("cy", scouts)("character create", name="Kit")
    assert await awarded(gm, f"{to}, Dex") == ["Dex", "Kit"]
