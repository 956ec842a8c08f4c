"""A shop's API in Strawberry, with made-up orders in memory. It knows nothing of MCP."""

import os
from secrets import compare_digest
from typing import Annotated

import strawberry
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send
from strawberry.asgi import GraphQL


@strawberry.type
class Order:
    id: strawberry.ID
    customer: str
    total_cents: int
    refunded: bool = False


@strawberry.type
class RefundError:
    message: str


ORDERS = {
    "1": Order(id=strawberry.ID("1"), customer="Vera", total_cents=4200),
    "2": Order(id=strawberry.ID("2"), customer="Boris", total_cents=990),
}


@strawberry.type
class Query:
    @strawberry.field
    def order(self, id: strawberry.ID) -> Order | None:
        return ORDERS.get(id)


@strawberry.type
class Mutation:
    @strawberry.mutation
    def refund(self, id: strawberry.ID) -> Annotated[Order | RefundError, strawberry.union("RefundResult")]:
        order = ORDERS.get(id)
        if order is None:
            return RefundError(message="There is no such order.")
        if order.refunded:
            return RefundError(message="The order is already refunded.")
        order.refunded = True
        return order


schema = strawberry.Schema(Query, Mutation)
graphql = GraphQL(schema)
AUTHORIZATION = f"Bearer {os.environ['API_TOKEN']}".encode()


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "http":
        return
    is_allowed = compare_digest(dict(scope["headers"]).get(b"authorization", b""), AUTHORIZATION)
    await (graphql if is_allowed else PlainTextResponse("Unauthorized", 401))(scope, receive, send)
