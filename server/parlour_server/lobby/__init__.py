"""Who is here, chat, challenges, invitations and the big screen."""
