"""The values of this edition's options that make no sense."""

from dplus import Rules, hookimpl, message


@hookimpl
def validate_options(rules: Rules) -> dict[str, object] | None:
    limit, step = rules["will_limit"], rules["will_per_bonus"]
    if not 0 < limit < step:
        return None
    fault = message(
        "+1 would cost {step} will, and a roll could take only {limit}. Change one of the two.",
        step=step,
        limit=limit,
    )
    return {"will_limit": fault, "will_per_bonus": fault}
