export const GET = () => new Response(null);
