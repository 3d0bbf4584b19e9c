"""Write statistics as a paper does."""

from collections.abc import Sequence

from django import template

register = template.Library()


@register.filter
def figure(value: float | None) -> str:
    if not isinstance(value, int | float):
        return "–"
    decimals = 0 if abs(value) >= 999.5 else 1 if abs(value) >= 9.995 else 2
    return f"{value:z,.{decimals}f}".replace("-", "−")


@register.filter
def interval(bounds: Sequence[float] | None) -> str:
    return f"[{figure(bounds[0])}, {figure(bounds[1])}]" if bounds else ""


@register.filter
def degrees(values: Sequence[float]) -> str:
    return f"({', '.join(f'{round(value, 1):g}' for value in values)})" if values else ""


@register.filter
def p_value(p: float | None) -> str:
    return "–" if p is None else "< .001" if p < 0.001 else f"{p:.3f}".removeprefix("0")
