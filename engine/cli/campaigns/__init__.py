"""Commands that run a campaign."""

from dplus.base.i18n import _

TITLE = _("Campaigns")
ORDER = 25
COMMANDS = {
    "campaign new": "files:new",
    "campaign show": "showing:show",
    **{f"campaign {it}": f"members:{it}" for it in ("add", "spawn", "edit", "retire", "recall")},
    "campaign rules": "settings:rules",
    "campaign trust": "settings:trust",
    "campaign export": "files:export",
    "campaign import": "files:import_",
    "campaign restore": "backups:restore",
    **{
        f"combat {it}": f"combat:{it}"
        for it in ("start", "show", "join", "leave", "initiative", "end")
    },
    "combat next": "combat:next_",
    **{it: f"rulings:{it}" for it in ("hurt", "heal", "drain", "restore", "kill", "overrule")},
    **{f"condition {it}": f"belongings:{it}" for it in ("apply", "clear")},
    **{f"counter {it}": f"belongings:{it}" for it in ("gain", "spend")},
    **{it: f"belongings:{it}" for it in ("give", "take")},
    "scene end": "growth:end_scene",
    **{it: f"growth:{it}" for it in ("wait", "rest", "invent")},
    **{f"xp {it}": f"growth:{it}" for it in ("award", "party", "spend")},
    **{it: f"journal:{it}" for it in ("note", "log", "undo", "redo")},
}
