"""What both programs need of the machine that they run on."""
