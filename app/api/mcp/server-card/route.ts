import { SERVER_CARD_TYPE, serverCard, surface } from "@/server/rest/surfaces";

export const GET = surface(SERVER_CARD_TYPE, serverCard);
